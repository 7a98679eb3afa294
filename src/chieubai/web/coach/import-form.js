// Draws the form that imports records and links, from a file or pasted text.

import { GAMES, gameInfo } from "../shared/app-config.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { whileOnScreen } from "../shared/screen-lifetime.js";
import { importRecords, RefusalError } from "./api.js";
import { loadFaultText } from "./fault-text.js";
import { seatLinks } from "./imported-deals.js";
import { phraseButton } from "./phrase-button.js";

/** @typedef {import("./fault-text.js").Fault} Fault */

const MOST_BYTES = 40_000_000;
const IMPORT_AGAIN_AFTER_MS = 1000;

/** The import form and its report. The report is kept in the page's history entry, so that Back finds it. */
export class ImportForm {
  #file = /** @type {HTMLInputElement} */ (el("input.unseen", { type: "file", accept: ".txt,text/plain" }));
  #pasted = /** @type {HTMLTextAreaElement} */ (el("textarea", { rows: 2, spellcheck: "false" }));
  #note = el("p", { role: "status" });
  #found = el("ul.rows", { id: "imported" });
  /** @type {import("../shared/protocol.js").ImportReport | null} */
  #shown = history.state;
  #asked = 0;
  /** @type {File | string | null} what is being imported, or has just been */
  #sent = null;
  #done;

  /** @param {() => void} done called after each import, even one that was cut short */
  constructor(done) {
    this.#done = done;
    this.#file.addEventListener("change", () => {
      this.#pasted.value = "";
      if (this.#file.files?.[0]) this.#readChosen();
    });
    this.#pasted.addEventListener("input", () => {
      this.#file.value = "";
    });
    this.#found.addEventListener("click", ({ target }) => {
      const opened = [...this.#found.children].findIndex((row) => target instanceof Node && row.contains(target));
      if (history.state) history.replaceState({ ...history.state, opened }, "");
    });
  }

  /** Returns the form's elements, and redraws the last report in them. */
  parts() {
    this.#draw().then(() => this.#found.children[history.state?.opened]?.scrollIntoView({ block: "center" }));
    return [
      el("h2", {}, say("deals.import")),
      el("p.buttons", {}, el("label.button.file", {}, say("deals.file"), this.#file)),
      el("label.option", {}, say("deals.paste"), this.#pasted),
      el(
        "p.buttons",
        {},
        phraseButton("deals.read", () => this.#readChosen()),
      ),
      this.#note,
      this.#found,
    ];
  }

  async #readChosen() {
    const [file, text] = [this.#file.files?.[0], this.#pasted.value];
    if (!file && !text.trim()) return fill(this.#note, el("span.error", {}, say("deals.choose")));
    if (this.#sent === (file ?? text)) return; // after a double tap, the second report would call every deal old
    const sent = file ?? text;
    this.#sent = sent;
    await this.#read(file ?? new Blob([text]));
    setTimeout(() => {
      if (this.#sent === sent) this.#sent = null;
    }, IMPORT_AGAIN_AFTER_MS);
  }

  /** @param {Blob} source */
  async #read(source) {
    const mine = ++this.#asked;
    this.#showNote(say("deals.reading"));
    try {
      if (source.size > MOST_BYTES) throw new RefusalError("too_large");
      // A copy, since a file that is moved or changed can't be read again.
      const copy =
        source instanceof File ? new Blob([await whileOnScreen(() => source.arrayBuffer()).catch(unreadable)]) : source;
      const answer = await importRecords(copy);
      if (mine !== this.#asked) return;
      this.#shown = answer;
      await this.#draw();
      this.#note.scrollIntoView({ block: "center" });
      history.replaceState(answer, "");
    } catch (error) {
      if (mine === this.#asked && error instanceof RefusalError) this.#showNote(el("span.error", {}, error.message));
    }
    this.#done();
  }

  /** @param {import("../shared/dom.js").Child} text */
  #showNote(text) {
    fill(this.#found);
    fill(this.#note, text);
    this.#note.scrollIntoView({ block: "nearest" });
  }

  async #draw() {
    if (!this.#shown) return;
    const { records, new: added, known, faulty, unreported, legacy } = this.#shown;
    const faultText = await loadFaultText(records.some((it) => "error" in it || it.warnings.length > 0));
    const counts = Object.entries({ new: added, known, faulty, unreported }).filter(([, count]) => count > 0);
    fill(
      this.#note,
      counts.map(([key, count]) => `${say(`deals.${key}`, { count })} `),
      records.some((it) => !("error" in it)) && el("span.small", {}, say("deals.own_seat")),
      !counts.length && say("deals.no_record", { game: GAMES[0].name }),
      legacy && el("span.error", {}, ` ${say("deals.legacy")}`),
    );
    fill(
      this.#found,
      records.map((record) => row(record, faultText)),
    );
  }
}

/** @returns {never} */
function unreadable() {
  throw new RefusalError("unreadable");
}

/**
 * @param {import("../shared/protocol.js").ImportReport["records"][number]} record
 * @param {(fault: Fault) => string} faultText
 */
function row(record, faultText) {
  const at = (/** @type {number} */ number) => say("deals.line", { line: String(number) });
  if ("error" in record) {
    return el(
      "li.error",
      {},
      el("span", {}, `${at(record.line)}: ${faultText(record)}`, el("code.small", {}, record.typed)),
    );
  }
  const { line, game, warnings } = record;
  const links = seatLinks(record);
  const warningLines = warnings.map((warning) =>
    el("span.small.error", {}, `${at(warning.line)}: ${faultText(warning)}`),
  );
  return el(
    "li",
    {},
    el("span", {}, `${at(line)}: ${gameInfo(game).title}`, warningLines),
    el("span.buttons", {}, links),
  );
}
