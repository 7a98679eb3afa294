import { hasPhrase, say } from "../shared/words.js";

/**
 * @param {string} name
 * @param {object | Blob} question
 * @returns {Promise<any>} it rejects with an Error whose message is for the reader
 */
export async function askCoach(name, question = {}) {
  const body = question instanceof Blob ? question : JSON.stringify(question);
  const answer = await fetch(`/api/coach/${name}`, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ type: "refused", code: "unreachable" }));
  if (answer.type !== "refused") return answer;
  throw new Error(say(hasPhrase(`coach.${answer.code}`) ? `coach.${answer.code}` : "unreachable"));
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
