import { el } from "../shared/dom.js";
import { GAMES } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { request } from "../shared/request.js";
import { hasPhrase, loadPhrases, say } from "../shared/words.js";

const PATIENCE_MS = 60_000;
const UPLOAD_MS = 600_000;

/** @typedef {import("../shared/protocol.js").Answers} Answers */

/**
 * Like `importRecords`, it rejects with an Error whose message is for the reader.
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {import("../shared/protocol.js").Question} question
 * @returns {Promise<Answers[Path]>}
 */
export function askCoach(path, question = {}) {
  return post(path, JSON.stringify(question), PATIENCE_MS);
}

/**
 * @param {Blob} file
 * @param {number} page
 * @returns {Promise<import("../shared/protocol.js").Imported>}
 */
export function importRecords(file, page) {
  return post(`coach/import?page=${page}`, file, UPLOAD_MS);
}

/**
 * @param {string} path
 * @param {string | Blob} body
 * @param {number} patience
 */
async function post(path, body, patience) {
  const answer = await request(`/api/${path}`, { body, patience });
  if (answer.type !== "refused") return answer;
  throw new Error(say(hasPhrase(`coach.${answer.code}`) ? `coach.${answer.code}` : "coach.other"));
}

/** The games that have a coach, and the files with its words for each. */
export const COACHED = GAMES.filter(({ coach }) => coach);
export const COACH_PHRASES = [
  "pages/phrases.json",
  "coach/phrases.json",
  ...COACHED.map(({ name }) => `${name}/coach.json`),
];

/**
 * What a page can't be drawn without. If that is refused, the page says why, and this never resolves.
 * @template T
 * @param {string[]} files the page's
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
export async function loadFor(files, load) {
  await loadPhrases(...files.filter((file) => file.endsWith(".json")));
  return load().catch(async (error) => {
    const again = el("a.button.main", { href: location.pathname }, say("puzzles.try"));
    await openPage([], () => [el("div.sheet", {}, el("h1", {}, error.message), again)]);
    return new Promise(() => {});
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A deal in an address: `#TOKEN.SEAT`, and perhaps `.MOVES`. */
export function dealInAddress() {
  const [deal, seat, at] = location.hash.slice(1).split(".");
  return { deal, seat: Number(seat) || 0, at: Number(at) || 0 };
}

/**
 * Short, to be remembered once solved. A token ends in its record's checksum.
 * @param {{deal: string, seat: number, at: number}} mistake
 */
export function mistakeName({ deal, seat, at }) {
  return `${deal.slice(-8)}.${seat}.${at}`;
}
