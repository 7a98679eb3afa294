// Entering one deal. The game asks the questions and works out the points; this draws them.

import { go } from "../shared/address.js";
import { button, el, fill, findAll } from "../shared/dom.js";
import { ask } from "../shared/rulebook.js";
import { repeats } from "../shared/sheet.js";
import { capital, say } from "../shared/words.js";

/** @typedef {import("../shared/protocol.js").Choice} Choice */
/**
 * @typedef {object} Draft
 * @property {string} rules
 * @property {object[]} entries each on the way, for Back
 * @property {string} row the id of the one being mended, if one is
 * @property {Draft} [aside] the next deal, which waits meanwhile
 */

/** Each question's buttons lie where the last one's did, and older hands tap slowly. */
const DOUBLE_TAP_MS = 600;

export class EntryForm {
  element = el("section", { id: "entry", "aria-labelledby": "question" }, el("progress", { "aria-hidden": "true" }));
  /** @type {import("../shared/protocol.js").Form | null} */
  #form = null;
  /** @type {Draft} */
  #draft = { rules: "", entries: [], row: "" };
  #asked = 0;
  #busy = false;
  #lastTap = { x: 0, y: 0, timeStamp: 0 };
  #page;

  /** @param {import("./page.js").SheetPage} page */
  constructor(page) {
    this.#page = page;
  }

  /** Goes on with what this tab had begun, before a reload or a visit to the counter. */
  resume() {
    const hand = new URLSearchParams(location.search).get("hand") ?? "";
    history.replaceState(history.state, "", location.pathname + location.hash);
    try {
      const draft = JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
      if (draft) return this.#show(draft, hand);
    } catch {
      // It starts afresh.
    }
    return this.#show(this.#blank, hand);
  }

  /** @param {import("./sheets.js").Row} row */
  async mend({ rules, entry, id }) {
    await this.#show({ rules, entries: [entry], row: id, aside: this.#draft.aside ?? this.#draft });
    scrollTo(0, 0);
  }

  /** After a save, or the end of a mend. */
  async next() {
    await this.#show(this.#draft.aside ?? this.#blank);
    scrollTo(0, 0);
  }

  /** The next deal has other rules. */
  restart() {
    return this.#show(this.#draft.row ? { ...this.#draft, aside: this.#blank } : this.#blank);
  }

  /** @returns {Draft} */
  get #blank() {
    return { rules: this.#page.rules, entries: [{}], row: "" };
  }

  get #key() {
    return `chieubai.draft.${this.#page.sheet.id}`;
  }

  /** @param {Draft} draft */
  async #show(draft, hand = "") {
    const mine = ++this.#asked;
    const query = { rules: draft.rules, entry: JSON.stringify(draft.entries.at(-1)), hand };
    const form = await ask(`${this.#page.sheet.game}/sheet`, query, () => mine === this.#asked);
    if (mine !== this.#asked) return;
    if (form.code) return this.#refused(draft, Boolean(hand));
    [this.#form, this.#draft] = [form, { ...draft, entries: [...draft.entries.slice(0, -1), form.entry] }];
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#draft));
    } catch {
      // Only a reload would lose it.
    }
    this.draw();
  }

  /**
   * @param {Draft} draft
   * @param {boolean} withHand
   */
  #refused(draft, withHand) {
    this.#page.complain("sheet.refused");
    if (withHand) this.#show(draft);
  }

  /** @param {import("../shared/protocol.js").Phrase} phrase */
  #words({ key, seats, count, thing }) {
    if (key === "sheet.name") return this.#page.sheet.names[seats[0]];
    // Each name is isolated, so that one written right to left doesn't reorder the rest.
    const names = seats.map((seat) => `\u2068${this.#page.sheet.names[seat]}\u2069`);
    return capital(
      say(key, { name: names[0], other: names[1], names: names.join(" › "), count, thing: thing && say(thing) }),
    );
  }

  /**
   * It ignores a double tap, and any tap while the last is being answered.
   * @param {string} spec
   * @param {() => Promise<unknown>} press
   * @param {...import("../shared/dom.js").Child} content
   */
  button(spec, press, ...content) {
    const guarded = async (/** @type {MouseEvent} */ click) => {
      if (this.#busy || repeats(click, this.#lastTap, DOUBLE_TAP_MS)) return;
      [this.#lastTap, this.#busy] = [click, true];
      await press().finally(() => {
        this.#busy = false;
      });
    };
    return button(spec, {}, guarded, ...content);
  }

  /** @param {Choice} choice */
  async #choose({ entry, page }) {
    await this.#show({ ...this.#draft, entries: [...this.#draft.entries, entry] });
    const { game, id } = this.#page.sheet;
    if (page) go(`/${game}/${page}?${new URLSearchParams({ rules: this.#draft.rules })}#${id}`);
  }

  draw() {
    const [form, { entries, rules, row }] = [this.#form, this.#draft];
    if (!form) return;
    const [focused, { names }] = [this.element.contains(document.activeElement), this.#page.sheet];
    const chooser = (/** @type {string} */ spec) => (/** @type {Choice} */ choice) =>
      this.button(spec, () => this.#choose(choice), this.#words(choice.words));
    const back = () => this.#show({ ...this.#draft, entries: entries.slice(0, -1) });
    const save = () => this.#page.save({ id: row, rules, entry: form.entry, points: form.coins });
    const payments = form.payments.map(({ payer, payee, amount, reason }) =>
      el(
        "li",
        {},
        `${this.#words({ key: "sheet.pays", seats: [payer, payee], count: amount, thing: `reason.${reason}` })}`,
      ),
    );
    const numbers = form.choices[0]?.words.key === "sheet.number";
    const deal = say(row ? "sheet.mending" : "sheet.deal", { count: this.#page.numberOf(row) });
    const choices = form.choices.map(chooser(".button"));
    for (const [at, { words }] of form.choices.entries()) {
      // Each name keeps its place from one question to the next.
      if (words.key === "sheet.name") choices[at].dataset.seat = String(words.seats[0]);
    }
    const facts = form.facts.map(chooser(".fact"));
    for (const fact of facts) fact.ariaLabel = say("sheet.remove", { fact: fact.textContent });
    fill(
      this.element,
      el(
        "header",
        {},
        el(
          "h2",
          { id: "question", tabindex: -1 },
          el("span.small", {}, `${deal} `),
          form.question && this.#words(form.question),
        ),
        entries.length > 1 && this.button(".button", back, say("sheet.back")),
      ),
      form.question
        ? el(`div.choices.${numbers ? "numbers" : ""}`, {}, choices)
        : el(
            "div.outcome",
            {},
            this.#page.columns(form.coins, names),
            this.button(".button.main", save, say("sheet.save")),
          ),
      form.notes.map((note) => el("p.trouble", {}, this.#words(note))),
      el("div.extras", {}, form.extras.map(chooser(".button"))),
      el("div.facts", {}, facts),
      payments.length > 0 && el("details", {}, el("summary", {}, say("sheet.payments")), el("ul", {}, payments)),
      row &&
        el(
          "div.extras",
          {},
          this.button(".button", () => this.#page.remove(row), say("sheet.delete_deal")),
          this.button(".button", () => this.next(), say("sheet.keep_as_is")),
        ),
    );
    this.element.classList.toggle("mending", Boolean(row));
    if (focused) findAll("#question", this.element)[0].focus({ preventScroll: true });
  }
}
