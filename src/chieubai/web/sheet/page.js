// One sheet: the totals, the deal being entered, and the deals so far.

import { go } from "../shared/address.js";
import { button, el, fill, find } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { listen } from "../shared/screen.js";
import { download, sharing } from "../shared/sharing.js";
import { confirm, sheet as dialog } from "../shared/sheet.js";
import { say, signed } from "../shared/words.js";
import { ScreenLock } from "../table/awake.js";
import { EntryForm } from "./entry.js";
import { faultOf, nameFields, seating } from "./setup.js";
import { changeSheet, dropSheet, findSheet, newId, PREFIX, totals } from "./sheets.js";
import { asCsv, asText } from "./writing.js";

/** @typedef {import("./sheets.js").Row} Row */

/** Long enough for a slow deal of real cards. */
const AWAKE_MS = 20 * 60_000;

export class SheetPage {
  #totals = el("section", { id: "totals" });
  #note = el("p", { id: "sheet-note", role: "status" });
  #rows = el("div", { id: "rows" });
  #entry = new EntryForm(this);
  #awake = new ScreenLock(AWAKE_MS);
  #begun = false;
  #book;

  /**
   * @param {import("./sheets.js").Sheet} sheet
   * @param {import("../shared/rulebook.js").Rulebook} book
   */
  constructor(sheet, book) {
    this.sheet = sheet;
    this.#book = book;
    listen(window, "storage", ({ key }) => key === PREFIX + sheet.id && this.#reread());
  }

  /** For the next deal. */
  get rules() {
    return seating(this.sheet.rules, this.sheet.names.length);
  }

  parts() {
    if (!this.#begun) this.#entry.resume();
    this.#begun = true;
    this.tell();
    this.#draw();
    const action = (/** @type {string} */ key, /** @type {() => void} */ press) =>
      button(".button", {}, press, say(key));
    const day = new Date(this.sheet.at).toLocaleDateString("sv");
    return [
      el("h1.unseen", {}, `${say("sheet.title")}: ${gameInfo(this.sheet.game).title}`),
      this.#totals,
      el(
        "div.sheet.scoring",
        {},
        this.#entry.element,
        el(
          "div",
          {},
          this.#note,
          this.#rows,
          el(
            "p.buttons",
            {},
            action("sheet.share", () => this.#share()),
            action("sheet.csv", () => download(`${this.sheet.game}-${day}.csv`, asCsv(this.sheet))),
            action("sheet.settings", () => this.#settings()),
            el("a.button", { href: "/sheet" }, say("sheet.all")),
          ),
          el("p.small", {}, say("sheet.points_only")),
        ),
      ),
    ];
  }

  /** @param {...import("../shared/dom.js").Child} words */
  tell(...words) {
    fill(this.#note, ...words);
    if (words.length === 1) this.#note.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} id a row's; any other is the next deal's */
  numberOf(id) {
    return this.sheet.rows.findIndex((row) => row.id === id) + 1 || this.sheet.rows.length + 1;
  }

  /**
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

  /** @param {Row} row with no id, a new one */
  save(row) {
    this.#putRow(row.id || newId(), row, "sheet.saved");
  }

  /** @param {string} id */
  remove(id) {
    this.#putRow(id, null, "sheet.deleted");
  }

  /**
   * @param {string} id
   * @param {Row | null} row in the place of the one with that id, or else at the end
   * @param {string} key of what to say
   */
  #putRow(id, row, key) {
    const put = (/** @type {Row | null | undefined} */ it, /** @type {number} */ place) =>
      this.#change(({ rows }) => {
        const at = rows.findIndex((other) => other.id === id);
        rows.splice(at < 0 ? place : at, Number(at >= 0), ...(it ? [{ ...it, id }] : []));
      });
    this.#reread();
    const count = this.numberOf(id);
    const was = this.sheet.rows.at(count - 1);
    if (!put(row, count - 1)) return;
    const undo = () => put(was, count - 1) && this.tell(say("sheet.undone"), "");
    this.tell(say(key, { count }), button(".button", {}, undo, say("sheet.undo")));
    this.#entry.begin();
  }

  /** @param {(sheet: import("./sheets.js").Sheet) => void} change */
  #change(change) {
    const kept = changeSheet(this.sheet.id, change);
    if (!kept) this.tell(el("span.trouble", {}, say("sheet.not_kept")));
    this.#reread();
    return kept;
  }

  #reread() {
    const found = findSheet(this.sheet.id);
    if (!found) return go("/sheet", { replace: true });
    this.sheet = found;
    this.#draw();
  }

  #draw() {
    const { names, rows, rules, game } = this.sheet;
    this.#awake.hold(true, String(rows.length));
    this.#totals.ariaLabel = say("sheet.totals");
    fill(this.#totals, this.columns(totals(this.sheet), names));
    const mend = (/** @type {Row} */ row) => this.#entry.begin(row).then(() => scrollTo(0, 0));
    const lines = rows.map((row, at) =>
      button(
        ".row",
        {},
        () => mend(row),
        el("span.unseen", {}, `${say("sheet.mend")} `),
        el("span.small", {}, `${at + 1} `),
        this.columns(row.points),
      ),
    );
    fill(
      this.#rows,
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
    this.#entry.draw();
  }

  #share() {
    const box = dialog("share-sheet", say("sheet.share"));
    fill(find(".body", box), sharing(asText(this.sheet), { id: "sheet-text", label: say("sheet.share") }));
    box.showModal();
  }

  #settings() {
    const [names, trouble] = [[...this.sheet.names], el("p.trouble", { role: "alert" })];
    let { rules } = this.sheet;
    const choose = (/** @type {string} */ text) => {
      rules = text;
    };
    const save = () => {
      const [fault, otherRules] = [faultOf(names.filter(Boolean), names.length), rules !== this.sheet.rules];
      if (fault) return fill(trouble, fault);
      if (this.#change((sheet) => Object.assign(sheet, { names, rules })) && otherRules && !this.#entry.mending)
        this.#entry.begin();
      box.close();
    };
    const box = dialog("sheet-settings", say("sheet.settings"), [
      el("button.button", { type: "submit" }, say("cancel")),
      button(".button.main", {}, save, say("sheet.save")),
    ]);
    fill(
      find(".body", box),
      nameFields(names, names.length),
      el("p.small", {}, say("sheet.rules_from_next")),
      this.#book.form(rules, choose, ["players"]),
      button(".button", {}, () => this.#drop(), say("sheet.delete")),
    );
    find("form", box).before(trouble);
    box.showModal();
  }

  async #drop() {
    const text = say("sheet.delete.about", { count: this.sheet.rows.length });
    if (!(await confirm({ title: say("sheet.delete.ask"), text, yes: say("sheet.delete"), unwise: true }))) return;
    dropSheet(this.sheet.id);
    go("/sheet", { replace: true });
  }
}
