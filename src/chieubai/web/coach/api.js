// Sends the coach's requests, and opens the pages that are drawn from its answers.

import { GAMES } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { hasPhrase, say } from "../shared/i18n.js";
import { pathOf } from "../shared/navigation.js";
import { request } from "../shared/request.js";
import { openPage } from "../shared/text-page.js";

const TIMEOUT_MS = 60_000;
const UPLOAD_MS = 600_000;

/** @typedef {import("../shared/protocol.js").Answers} Answers */

/** A request that the coach refused. Its message is in whatever language the player has when it is shown. */
export class RefusalError extends Error {
  /** @param {string} code */
  constructor(code) {
    super();
    this.code = code;
  }

  /** @override */
  get message() {
    return say(hasPhrase(`coach.${this.code}`) ? `coach.${this.code}` : "coach.other");
  }
}

/**
 * Posts a request and returns its answer. It rejects with a `RefusalError`.
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {import("../shared/protocol.js").Requests[Path]["request"]} [question]
 * @returns {Promise<Answers[Path]>}
 */
export function askCoach(path, question = {}) {
  return post(path, JSON.stringify(question), TIMEOUT_MS);
}

/**
 * Uploads a file of records and returns what was read from it. It rejects with a `RefusalError`.
 * @param {Blob} file
 * @returns {Promise<import("../shared/protocol.js").ImportReport>}
 */
export function importRecords(file) {
  return post("coach/import", file, UPLOAD_MS);
}

/**
 * @param {string} path
 * @param {string | Blob} body
 * @param {number} timeout
 */
async function post(path, body, timeout) {
  const answer = await request(`/api/${path}`, { body, timeout });
  if (answer.type !== "refused") return answer;
  throw new RefusalError(answer.code);
}

/** The games that have a coach. */
export const COACHED_GAMES = GAMES.filter(({ coach }) => coach);
const COACH_PHRASES = ["pages/phrases.json", "coach/phrases.json"];

/**
 * Opens a page that is drawn from the coach's answer. If the request is refused, the page says why.
 * @template T
 * @param {string[]} files besides the coach's phrases
 * @param {(answer: T) => HTMLElement[]} draw
 * @param {Promise<T>} answered
 */
export async function openCoachPage(files, draw, answered) {
  const refusal = (/** @type {Error} */ error) => [
    el(
      "div.sheet.narrow",
      {},
      el("h1", {}, error.message),
      el("a.button.main", { href: pathOf() }, say("puzzles.try")),
    ),
  ];
  const drawing = answered.then(
    (answer) => () => draw(answer),
    (error) => () => refusal(error),
  );
  return openPage([...COACH_PHRASES, ...files], (drawn) => drawn(), drawing);
}

/** Reads the deal that the address names: `#TOKEN.SEAT`, and perhaps `.MOVES`. */
export function dealInAddress() {
  const [deal, seat, at] = location.hash.slice(1).split(".");
  return { deal, seat: Number(seat) || 0, at: Number(at) || 0 };
}

/**
 * Returns a short id for a mistake, under which it is stored once solved. A token ends in its record's checksum.
 * @param {{deal: string, seat: number, at: number}} mistake
 */
export function mistakeId({ deal, seat, at }) {
  return `${deal.slice(-8)}.${seat}.${at}`;
}
