// Sends the community pages' requests, and draws the parts that those pages share.

import { el } from "../shared/dom.js";
import { hasPhrase, say } from "../shared/i18n.js";
import { pathOf } from "../shared/navigation.js";
import { request } from "../shared/request.js";

/** The phrases and style sheets of every community page. */
export const FILES = ["community/phrases.json", "pages/panels.css", "community/community.css"];

/** @typedef {import("../shared/protocol.js").Answers} Answers */

/**
 * Posts a request, and returns its answer or its refusal.
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {import("../shared/protocol.js").Requests[Path]["request"]} [question]
 * @returns {Promise<Answers[Path] | import("../shared/protocol.js").Refused>}
 */
export function askCommunity(path, question = {}) {
  return request(`/api/${path}`, { body: JSON.stringify(question) });
}

/**
 * Creates an alert that says why a request was refused.
 * @param {{code: string}} refusal
 */
export function refusalMessage({ code }) {
  return el(
    "p.error",
    { role: "alert" },
    say(hasPhrase(`community.${code}`) ? `community.${code}` : "community.other"),
  );
}

/** Creates links to the community's other pages. */
export function communityLinks() {
  const others = ["lobby", "leaderboard", "profile"].filter((page) => `/${page}` !== pathOf());
  return el(
    "p.buttons",
    {},
    others.map((page) => el("a.button", { href: `/${page}` }, say(page))),
  );
}
