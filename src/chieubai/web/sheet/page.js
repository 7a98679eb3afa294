// One sheet: the totals, the deal being entered, and the deals so far.

import { go } from "../shared/address.js";
import { button, el, fill, find } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { onLeave, whileHere } from "../shared/screen.js";
import { download, sharing } from "../shared/sharing.js";
import { confirm, sheet as dialog } from "../shared/sheet.js";
import { say, signed } from "../shared/words.js";
import { ScreenLock } from "../table/awake.js";
import { EntryForm } from "./entry.js";
import { faultOf, nameFields, seating } from "./setup.js";
import { changeSheet, changes, dropSheet, findSheet, newId, totals } from "./sheets.js";
import { asCsv, asText } from "./writing.js";

/** @typedef {import("./sheets.js").Row} Row */

/** Long enough for a slow deal of real cards. */
const AWAKE_MS = 20 * 60_000;

/**
 * Puts the row in the place of the one with that id, or takes that one out.
 * @param {Row[]} rows
 * @param {string} id
 * @param {Row | undefined} row
 * @param {number} otherwise where it goes if there is none
 */
function put(rows, id, row, otherwise) {
  const at = rows.findIndex((other) => other.id === id);
  const place = at < 0 ? otherwise : at;
  return { place, was: rows.splice(place, Number(at >= 0), ...(row ? [{ ...row, id }] : [])).at(0) };
}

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
    changes.onmessage = ({ data }) => data === sheet.id && this.#reread();
    onLeave(() => {
      changes.onmessage = null;
    });
  }

  /** For the next deal. */
  get rules() {
    return seating(this.sheet.rules, this.sheet.names.length);
  }

  parts() {
    if (!this.#begun) this.#entry.resume();
    this.#begun = true;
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

  /** @param {string} key of what went wrong */
  complain(key) {
    fill(this.#note, el("span.trouble", {}, say(key)));
    this.#note.scrollIntoView({ block: "nearest" });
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
    return this.#putRow(row.id || newId(), row, "sheet.saved");
  }

  /** @param {string} id */
  remove(id) {
    return this.#putRow(id, undefined, "sheet.deleted");
  }

  /**
   * @param {string} id
   * @param {Row | undefined} row in the place of the one with that id, or else at the end
   * @param {string} key of what to say
   */
  async #putRow(id, row, key) {
    const kept = await this.#change((sheet) => {
      sheet.last = { id, key, ...put(sheet.rows, id, row, sheet.rows.length) };
    });
    if (kept) await this.#entry.next();
  }

  /** @param {import("./sheets.js").Change} change */
  async #undo({ id, was, place }) {
    const kept = await this.#change((sheet) => {
      put(sheet.rows, id, was, place);
      sheet.last = undefined;
    });
    if (kept) fill(this.#note, say("sheet.undone"));
  }

  /** @param {(sheet: import("./sheets.js").Sheet) => void} change */
  async #change(change) {
    const kept = await whileHere(() => changeSheet(this.sheet.id, change));
    await this.#reread();
    if (!kept) this.complain("sheet.not_kept");
    return kept;
  }

  async #reread() {
    const found = await whileHere(() => findSheet(this.sheet.id).catch(() => this.sheet));
    if (!found) return go("/sheet", { replace: true });
    this.sheet = found;
    this.#draw();
  }

  #draw() {
    const { names, rows, rules, game, last } = this.sheet;
    this.#awake.hold(true, String(rows.length));
    this.#totals.ariaLabel = say("sheet.totals");
    fill(this.#totals, this.columns(totals(this.sheet), names));
    fill(
      this.#note,
      last && say(last.key, { count: last.place + 1 }),
      last && this.#entry.button(".button", () => this.#undo(last), say("sheet.undo")),
    );
    const lines = rows.map((row, at) =>
      this.#entry.button(
        ".row",
        () => this.#entry.mend(row),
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
    const save = async () => {
      const fault = names.includes("") ? say("sheet.same_players") : faultOf(names, names.length);
      if (fault) return fill(trouble, fault);
      const otherRules = rules !== this.sheet.rules;
      box.close();
      if ((await this.#change((sheet) => Object.assign(sheet, { names, rules }))) && otherRules) this.#entry.restart();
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
    if (await whileHere(() => dropSheet(this.sheet.id))) go("/sheet", { replace: true });
    else this.complain("sheet.not_kept");
  }
}
