// What the community's pages share.

import { el } from "../shared/dom.js";
import { hasPhrase, say } from "../shared/i18n.js";
import { pathOf } from "../shared/navigation.js";
import { request } from "../shared/request.js";

export const FILES = ["community/phrases.json", "community/community.css"];

/** @typedef {import("../shared/protocol.js").Answers} Answers */

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {import("../shared/protocol.js").Question} question
 * @returns {Promise<Answers[Path] | import("../shared/protocol.js").Refused>}
 */
export function askCommunity(path, question = {}) {
  return request(`/api/${path}`, { body: JSON.stringify(question) });
}

/** @param {{code: string}} refusal */
export function refusalMessage({ code }) {
  return el(
    "p.trouble",
    { role: "alert" },
    say(hasPhrase(`community.${code}`) ? `community.${code}` : "community.other"),
  );
}

export function communityLinks() {
  const others = ["lobby", "leaderboard", "profile"].filter((page) => `/${page}` !== pathOf());
  return el(
    "p.buttons",
    {},
    others.map((page) => el("a.button", { href: `/${page}` }, say(page))),
  );
}
