// Records brought in from a file or pasted. What was read is kept with the page's history entry, so Back finds it.

import { el, fill } from "../shared/dom.js";
import { GAMES, gameInfo } from "../shared/games.js";
import { request } from "../shared/request.js";
import { fillBlanks, language, say, signed } from "../shared/words.js";
import { importRecords } from "./api.js";
import { button } from "./button.js";

/** @typedef {import("../shared/protocol.js").Doubt | import("../shared/protocol.js").FaultyRecord} Fault */

const MOST_BYTES = 40_000_000;

const file = /** @type {HTMLInputElement} */ (el("input", { type: "file", accept: ".txt,text/plain" }));
const pasted = /** @type {HTMLTextAreaElement} */ (el("textarea", { rows: 4, spellcheck: "false" }));
const [note, found, paging] = [el("p", { role: "status" }), el("ul.rows", { id: "imported" }), el("p.buttons")];
/** @type {({source?: Blob, page: number} & import("../shared/protocol.js").Imported) | null} */
let shown = history.state;
let asked = 0;

file.addEventListener("change", () => {
  pasted.value = "";
  if (file.files?.[0]) read(file.files[0], 0);
});
found.addEventListener("click", ({ target }) => {
  const opened = [...found.children].findIndex((row) => target instanceof Node && row.contains(target));
  if (history.state) history.replaceState({ ...history.state, opened }, "");
});
pasted.addEventListener("input", () => {
  file.value = "";
});

/**
 * @param {Blob} source
 * @param {number} page
 */
async function read(source, page) {
  const mine = ++asked;
  tell(say("deals.reading"));
  try {
    if (source.size > MOST_BYTES) throw new Error(say("coach.too_large"));
    // A copy, since a file that is moved or changed can't be read again.
    const copy = source instanceof File ? new Blob([await source.arrayBuffer().catch(unreadable)]) : source;
    const answer = await importRecords(copy, page);
    if (mine !== asked) return;
    shown = { source: copy, page, ...answer };
    await draw();
    note.scrollIntoView({ block: "center" });
    history.replaceState({ ...shown, source: undefined }, ""); // history can't keep a file
  } catch (error) {
    if (mine === asked && !(error instanceof DOMException))
      tell(el("span.trouble", {}, /** @type {Error} */ (error).message));
  }
}

function readChosen() {
  const source = file.files?.[0] ?? new Blob([pasted.value]);
  if (file.files?.[0] || pasted.value.trim()) read(source, 0);
  else fill(note, el("span.trouble", {}, say("deals.choose")));
}

/** @returns {never} */
function unreadable() {
  throw new Error(say("deals.unreadable"));
}

/** @param {import("../shared/dom.js").Child} text */
function tell(text) {
  for (const part of [found, paging]) fill(part);
  fill(note, text);
  note.scrollIntoView({ block: "nearest" });
}

async function draw() {
  if (!shown) return;
  const { source, page, records, more, legacy } = shown;
  // The server words a fault in English.
  const folders = language === "vi" ? ["coach", ...GAMES.map(({ name }) => name)] : [];
  const faults = Object.assign({}, ...(await Promise.all(folders.map((it) => request(`/web/${it}/faults.vi.json`)))));
  const cause = (/** @type {Fault} */ fault) => {
    if (fault.code in faults) return fillBlanks(faults[fault.code], fault.details);
    return "error" in fault ? fault.error : fault.message;
  };
  const bad = records.filter((record) => "error" in record).length;
  const summary = say(records.length ? "deals.found" : "deals.no_record", {
    good: records.length - bad,
    bad,
    game: GAMES[0].name,
  });
  fill(note, summary, more && ` ${say("deals.more")}`, legacy && el("span.trouble", {}, ` ${say("deals.legacy")}`));
  fill(
    found,
    records.map((record) => row(record, cause)),
  );
  fill(
    paging,
    !source && (more || page > 0) && el("span.small", {}, say("deals.choose_again")),
    source && page > 0 && button("deals.earlier", () => read(source, page - 1)),
    source && more && button("deals.later", () => read(source, page + 1)),
  );
}

/**
 * @param {import("../shared/protocol.js").Imported["records"][number]} record
 * @param {(fault: Fault) => string} cause
 */
function row(record, cause) {
  const at = (/** @type {number} */ number) => say("deals.line", { line: String(number) });
  if ("error" in record) {
    return el(
      "li.trouble",
      {},
      el("span", {}, `${at(record.line)}: ${cause(record)}`, el("code.small", {}, record.typed)),
    );
  }
  const { line, game, deal, seats, warnings } = record;
  const links = seats.map(([name, coins], seat) =>
    el(
      gameInfo(game).coach ? "a.button" : "span",
      { href: `/${game}/review#${deal}.${seat}` },
      `${name ?? say("deals.seat", { seat })}: ${signed(coins)}`,
    ),
  );
  const doubts = warnings.map((doubt) => el("span.small.trouble", {}, `${at(doubt.line)}: ${cause(doubt)}`));
  return el("li", {}, el("span", {}, `${at(line)}: ${gameInfo(game).title}`, doubts), el("span.buttons", {}, links));
}

export function importer() {
  draw().then(() => found.children[history.state?.opened]?.scrollIntoView({ block: "center" }));
  return [
    el("h2", {}, say("deals.import")),
    el("p.small", {}, say("deals.own_seat")),
    el("label.option", {}, say("deals.file"), file),
    el("label.option", {}, say("deals.paste"), pasted),
    button("deals.read", readChosen),
    note,
    paging,
    found,
  ];
}
