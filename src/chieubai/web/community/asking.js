// What the community's pages share.

import { pathOf } from "../shared/address.js";
import { el } from "../shared/dom.js";
import { request } from "../shared/request.js";
import { hasPhrase, say } from "../shared/words.js";

export const FILES = ["community/phrases.json", "community/community.css"];

/** @typedef {import("../shared/protocol.js").Answers} Answers */

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {import("../shared/protocol.js").Question} question
 * @returns {Promise<Answers[Path] | import("../shared/protocol.js").Refused>}
 */
export function ask(path, question = {}) {
  return request(`/api/${path}`, { body: JSON.stringify(question) });
}

/** @param {{code: string}} refusal */
export function trouble({ code }) {
  return el(
    "p.trouble",
    { role: "alert" },
    say(hasPhrase(`community.${code}`) ? `community.${code}` : "community.other"),
  );
}

export function otherPages() {
  const others = ["lobby", "leaderboard", "profile"].filter((page) => `/${page}` !== pathOf());
  return el(
    "p.buttons",
    {},
    others.map((page) => el("a.button", { href: `/${page}` }, say(page))),
  );
}
