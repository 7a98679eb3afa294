// Keeps the deals of one score sheet that have been begun and not saved: the next deal, and any that are being edited.
// They are in localStorage, so they outlast the tab, and every tab shows the same ones.

import { listen } from "../shared/screen-lifetime.js";
import { newId } from "./api.js";

/**
 * @typedef {import("./api.js").Row} Row
 *
 * @typedef {object} Draft
 * @property {string} id of the row that it will be saved as
 * @property {object[]} entries the entry after each tap, for Back
 * @property {string} [rules] those of the deal being edited; the next deal has none, and follows the sheet's
 * @property {Row | null} was the saved deal that it will replace
 *
 * @typedef {object} State
 * @property {Draft[]} drafts
 * @property {string} mending the id of the draft on show, or "" for the next deal
 */

const KEY_PREFIX = "chieubai.draft.";

/** Deletes every sheet's drafts. */
export function eraseDrafts() {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(KEY_PREFIX)) localStorage.removeItem(key);
  } catch {
    // A browser that blocks its storage has kept none.
  }
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** One sheet's unsaved deals, and which of them is on show. */
export class Drafts {
  /** @type {State} */
  #state = { drafts: [], mending: "" };
  /** Whether storage has refused the latest state. */
  #unsaved = false;
  #key;

  /**
   * @param {string} sheet its id
   * @param {() => void} changedElsewhere
   */
  constructor(sheet, changedElsewhere) {
    this.#key = KEY_PREFIX + sheet;
    this.#read();
    const catchUp = () => {
      const before = this.#state;
      this.#read();
      if (!same(before, this.#state)) changedElsewhere();
    };
    listen(window, "storage", ({ key }) => key === this.#key && catchUp());
    listen(document, "visibilitychange", catchUp); // a tab that was asleep may have heard nothing
  }

  /**
   * The draft on show, or a fresh one for the next deal.
   * @returns {Draft}
   */
  get current() {
    const { drafts, mending } = this.#state;
    const found = drafts.find(({ id }) => id === mending) ?? drafts.find(({ rules }) => !rules);
    return found ?? { id: newId(), entries: [{}], was: null };
  }

  /**
   * Returns whether a row has an unfinished edit that isn't on show.
   * @param {string} id a row's
   */
  isWaiting(id) {
    return id !== this.#state.mending && this.#state.drafts.some((draft) => draft.id === id);
  }

  /**
   * Stores a draft, and makes it the one on show.
   * @param {Draft} draft
   */
  put(draft) {
    // A draft that has had no tap is not worth keeping once it is out of sight.
    const others = this.#state.drafts.filter(({ id, entries }) => id !== draft.id && entries.length > 1);
    this.#write({ drafts: [...others, draft], mending: draft.rules ? draft.id : "" });
  }

  /**
   * Shows the draft that edits a saved row, going on from where it was left if there is one.
   * @param {Row} row
   */
  editRow(row) {
    const begun = this.#state.drafts.find(({ id }) => id === row.id);
    this.put(begun ?? { id: row.id, entries: [row.entry], rules: row.rules, was: row });
  }

  /** @param {string} id */
  drop(id) {
    const { drafts, mending } = this.#state;
    this.#write({ drafts: drafts.filter((draft) => draft.id !== id), mending: mending === id ? "" : mending });
  }

  /** Drops them all. */
  clear() {
    this.#write({ drafts: [], mending: "" });
  }

  /**
   * Drops or updates the drafts that were saved although the answer never came.
   * @param {Row[]} rows as they are saved
   */
  reconcile(rows) {
    for (const draft of this.#state.drafts) {
      const row = rows.find(({ id }) => id === draft.id);
      if (!row || same(row, draft.was)) continue;
      if (same(row.entry, draft.entries.at(-1))) this.drop(draft.id);
      else if (!draft.rules) this.put({ ...draft, rules: row.rules, was: row }); // it has been changed since
    }
  }

  #read() {
    if (this.#unsaved) return;
    try {
      const { drafts = [], mending = "" } = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
      this.#state = { drafts, mending };
    } catch {
      // Storage is blocked, so what is in memory stands.
    }
  }

  /** @param {State} state */
  #write(state) {
    this.#state = state;
    try {
      if (state.drafts.length) localStorage.setItem(this.#key, JSON.stringify(state));
      else localStorage.removeItem(this.#key);
      this.#unsaved = false;
    } catch {
      this.#unsaved = true; // they last as long as this screen
    }
  }
}
