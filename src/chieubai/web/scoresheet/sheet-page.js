// Draws one score sheet: the totals, the deal being entered, and the deals so far.

import { gameInfo, IS_APP } from "../shared/app-config.js";
import { closeDialog, confirm, createDialog } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { flower } from "../shared/drawings.js";
import { language, say, signed } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { asCsv, shareScores } from "../shared/score-export.js";
import { listen, onLeave } from "../shared/screen-lifetime.js";
import { download } from "../shared/sharing.js";
import { WakeLock } from "../shared/wake-lock.js";
import { askSheets, copyLabel, newId, notSaved, reasonFor, sheetChanges, totals } from "./api.js";
import { DealForm } from "./deal-form.js";
import { Drafts } from "./drafts.js";
import { nameFields, namesError, smallPrint, withPlayers } from "./sheet-settings.js";

/**
 * @typedef {import("./api.js").Row} Row
 * @typedef {import("./drafts.js").Draft} Draft
 * @typedef {import("../shared/protocol.js").StoredSheet} StoredSheet
 */

/** How long the screen stays on: long enough for a slow deal of real cards. */
const AWAKE_MS = 20 * 60_000;

/** One open score sheet. It sends each edit to the store, and follows edits made in other tabs and on other devices. */
export class SheetPage {
  #totals = el("section", { id: "totals" });
  #note = el("p", { id: "sheet-note", role: "status" });
  #rows = el("div", { id: "rows" });
  #wakeLock = new WakeLock(AWAKE_MS);
  #begun = false;
  /** Requests are numbered, so that a slow answer never replaces the answer to a later request. */
  #asked = 0;
  #answered = 0;
  #version;
  #book;
  #drafts;
  #dealForm;

  /**
   * @param {StoredSheet} stored
   * @param {import("../shared/rulebook.js").Rulebook} book
   */
  constructor({ sheet, version }, book) {
    this.sheet = sheet;
    this.#version = version;
    this.#book = book;
    this.#drafts = new Drafts(sheet.id, () => this.#begun && this.#dealForm.show());
    this.#drafts.reconcile(sheet.rows);
    this.#dealForm = new DealForm(this, this.#drafts);
    // A hidden tab waits until it is looked at: in the app, reading would take the store from the tab in use.
    const catchUp = () => this.#begun && !document.hidden && this.#reread();
    sheetChanges.onmessage = ({ data }) => data === sheet.id && catchUp();
    listen(document, "visibilitychange", catchUp);
    onLeave(() => {
      sheetChanges.onmessage = null;
    });
  }

  /** The rules of the next deal. */
  get rules() {
    return withPlayers(this.sheet.rules, this.sheet.names.length);
  }

  /** Returns the page's elements, drawn in the current language. */
  parts() {
    if (!this.#begun) this.#dealForm.resume();
    this.#begun = true;
    this.draw();
    const action = (/** @type {string} */ key, /** @type {() => void} */ press) =>
      button(".button", {}, press, say(key));
    const day = new Date(this.sheet.at).toLocaleDateString("sv");
    return [
      el("h1.unseen", {}, `${say("sheet.title")}: ${gameInfo(this.sheet.game).title}`),
      this.#totals,
      el(
        "div.sheet.scoring.without-tabs",
        {},
        this.#dealForm.element,
        el(
          "div",
          {},
          this.#note,
          this.#rows,
          el(
            "p.buttons",
            {},
            action("sheet.share", () => shareScores(this.#scoreTable())),
            action("sheet.csv", () => download(`${this.sheet.game}-${day}.csv`, asCsv(this.#scoreTable()))),
            action("sheet.settings", () => this.#settings()),
            el("a.button", { href: "/sheet" }, say("sheet.all")),
          ),
          smallPrint(),
        ),
      ),
    ];
  }

  /** @param {string} words what went wrong */
  showError(words) {
    fill(this.#note, el("span.error", {}, words));
    this.#note.scrollIntoView({ block: "nearest" });
  }

  /**
   * Returns a deal's number on the sheet, counting from 1.
   * @param {string} id a row's; any other is the next deal's
   */
  numberOf(id) {
    return this.sheet.rows.findIndex((row) => row.id === id) + 1 || this.sheet.rows.length + 1;
  }

  /**
   * Draws points in a column for each player, under their names if those are given.
   * @param {number[]} points
   * @param {string[]} [names]
   */
  columns(points, names) {
    const column = (/** @type {number} */ value, /** @type {number} */ seat) =>
      el(
        "span",
        {},
        names && el("bdi", {}, names[seat]),
        " ",
        el(`b.${["loss", "", "gain"][Math.sign(value) + 1]}`, {}, signed(value)),
      );
    const widest = Math.max(3, ...points.map((value) => signed(value).length));
    return el("span.columns", { "--players": points.length, "--digits": widest }, points.map(column));
  }

  /**
   * Saves a draft as a row, or deletes the row. The draft is kept until the store has the change.
   * @param {Draft} draft
   * @param {Row | null} row what it has become; null deletes the deal
   */
  async save(draft, row) {
    const refusal = await this.#edit({ type: "row", id: newId(), was: draft.was, row });
    if (!refusal) return this.#dealForm.finish(draft);
    if (refusal.code !== "sheet_changed") return this.showError(notSaved(refusal));
    // The other device's version is now on show, so a second tap may replace it.
    const was = this.sheet.rows.find(({ id }) => id === draft.id) ?? null;
    this.#drafts.put({ ...draft, rules: draft.rules ?? this.rules, was });
    await this.#dealForm.show();
    this.showError(say("sheet.deal_changed"));
  }

  /** @param {import("../shared/protocol.js").LastChange} last */
  async #undo(last) {
    const refusal = await this.#edit({ type: "undo", id: newId(), last });
    if (refusal) this.showError(notSaved(refusal));
  }

  /**
   * @param {import("../shared/protocol.js").EditSheetRequest["edit"]} edit
   * @returns {Promise<{code: string} | null>} the refusal, if there is one
   */
  async #edit(edit) {
    const request = ++this.#asked;
    const answer = await askSheets("sheets/edit", { sheet_id: this.sheet.id, edit });
    if ("code" in answer) {
      await this.#reread();
      return answer;
    }
    sheetChanges.postMessage(this.sheet.id);
    if (IS_APP && answer.sheet.rows.length === 1) navigator.storage?.persist?.().catch(() => {});
    await this.#receive(answer, request);
    return null;
  }

  async #reread() {
    const request = ++this.#asked;
    const found = await askSheets("sheets/open", { sheet_id: this.sheet.id });
    if (!("code" in found)) return this.#receive(found, request);
    if (found.code === "no_sheet") go(location.href, { replace: true }); // which opens the list, and says so
  }

  /**
   * @param {StoredSheet} stored
   * @param {number} request the number of the request that it answers
   */
  async #receive({ sheet, version }, request) {
    if (request < this.#answered && version <= this.#version) return;
    this.#answered = Math.max(request, this.#answered);
    if (version === this.#version && JSON.stringify(sheet) === JSON.stringify(this.sheet)) return;
    [this.sheet, this.#version] = [sheet, version];
    this.#drafts.reconcile(sheet.rows);
    this.draw();
    await this.#dealForm.show();
  }

  draw() {
    const { names, rows, rules, game, last } = this.sheet;
    this.#wakeLock.hold(true, String(rows.length));
    this.#totals.ariaLabel = say("sheet.totals");
    this.#drawTotals();
    fill(
      this.#note,
      last && say(last.undone ? "sheet.undone" : last.key, { count: last.place + 1 }),
      last && this.#dealForm.button(".button", () => this.#undo(last), say(last.undone ? "sheet.redo" : "sheet.undo")),
    );
    const lines = rows.map((row, at) =>
      this.#dealForm.button(
        ".row",
        () => this.#dealForm.editRow(row),
        el("span.unseen", {}, `${say("sheet.mend")} `),
        el("span.small", {}, `${at + 1} `),
        this.columns(row.points),
        this.#drafts.isWaiting(row.id) && el("span.unfinished", {}, say("sheet.unfinished")),
      ),
    );
    fill(
      this.#rows,
      copyLabel(this.sheet) && el("p.copy", {}, copyLabel(this.sheet)),
      rows.length > 0 && el("p.small", {}, say("sheet.tap_to_mend")),
      rows.length > 0 &&
        el(
          "span.columns",
          { "--players": names.length },
          names.map((name) => el("span", {}, el("bdi", {}, name))),
        ),
      lines.reverse(),
      el("p.small", {}, `${gameInfo(game).title} · ${this.#book.describe(rules)}`),
    );
    this.#dealForm.draw();
  }

  /** Draws each player's total beside their flower, and marks whoever leads. */
  #drawTotals() {
    const points = totals(this.sheet);
    const columns = this.columns(points, this.sheet.names);
    for (const [seat, column] of [...columns.children].entries()) {
      column.classList.toggle("leading", points[seat] > 0 && points[seat] === Math.max(...points));
      find("bdi", column).prepend(flower(seat));
    }
    fill(this.#totals, columns);
  }

  /** @returns {import("../shared/score-export.js").ScoreTable} */
  #scoreTable() {
    const { game, at, names, rows } = this.sheet;
    const heading = `${gameInfo(game).title} · ${new Date(at).toLocaleDateString(language, { dateStyle: "medium" })}`;
    return { heading, names, rows: rows.map(({ points }, index) => ({ deal: index + 1, points })) };
  }

  #settings() {
    const before = this.sheet;
    const [names, errorLine] = [[...before.names], el("p.error", { role: "alert" })];
    let { rules } = before;
    const choose = (/** @type {string} */ text) => {
      rules = text;
    };
    const save = async () => {
      const fault = names.includes("") ? say("sheet.same_players") : namesError(names, names.length);
      if (fault) return fill(errorLine, fault);
      // Only what was changed here is sent, so that what another device has changed meanwhile stands.
      const refusal = await this.#edit({
        type: "settings",
        id: newId(),
        names: names.map((name, seat) => (name === before.names[seat] ? null : name)),
        rules: rules === before.rules ? null : rules,
      });
      if (refusal) fill(errorLine, notSaved(refusal));
      else box.close();
    };
    const box = createDialog("sheet-settings", say("sheet.settings"), [
      el("button.button", { type: "submit" }, say("cancel")),
      button(".button.main", {}, save, say("sheet.save")),
    ]);
    fill(
      find(".body", box),
      nameFields(names, names.length),
      el("p.small", {}, say("sheet.rules_from_next")),
      this.#book.form(rules, choose, ["players"]),
      button(".button", {}, () => this.#delete(), say("sheet.delete")),
    );
    find("form", box).before(errorLine);
    box.showModal();
  }

  async #delete() {
    const question = { sheet_id: this.sheet.id, version: this.#version };
    const text = say("sheet.delete.about", { count: this.sheet.rows.length });
    if (!(await confirm({ title: say("sheet.delete.ask"), text, yes: say("sheet.delete"), unwise: true }))) return;
    const answer = await askSheets("sheets/delete", question);
    if ("code" in answer) {
      closeDialog("sheet-settings");
      await this.#reread();
      return this.showError(`${say("sheet.not_deleted")} ${reasonFor(answer)}`);
    }
    this.#drafts.clear();
    sheetChanges.postMessage(this.sheet.id);
    go("/sheet", { replace: true });
  }
}
