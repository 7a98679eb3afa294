import { el } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { request } from "../shared/request.js";
import { hasPhrase, loadPhrases, say } from "../shared/words.js";

const PATIENCE_MS = 60_000;
const UPLOAD_MS = 600_000;

/**
 * @param {string} name
 * @param {object | Blob} question
 * @returns {Promise<any>} it rejects with an Error whose message is for the reader
 */
export async function askCoach(name, question = {}) {
  const body = question instanceof Blob ? question : JSON.stringify(question);
  const patience = question instanceof Blob ? UPLOAD_MS : PATIENCE_MS;
  const answer = await request(`/api/coach/${name}`, { body, patience });
  if (answer.type !== "refused") return answer;
  throw new Error(say(hasPhrase(`coach.${answer.code}`) ? `coach.${answer.code}` : "coach.other"));
}

/**
 * What a page can't be drawn without. If that is refused, the page says why, and this never resolves.
 * @param {string[]} files the page's
 * @param {() => Promise<any>} load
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
