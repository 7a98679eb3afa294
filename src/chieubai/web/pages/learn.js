// Draws /learn: each game's lesson, rules and practice table, and then the puzzles and the odds.

import { GAMES, gameInfo } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";
import { gamePanel, gamePanels, loadCovers } from "./game-covers.js";
import { linkCard, pageCard } from "./link-card.js";

/** @type {Record<string, import("./link-card.js").Picture>} any other page of a game's is a tool */
const PICTURES = { learn: "play", rules: "book", practice: "undo" };

/** @param {string} name */
function panel(name) {
  const cards = [...gameInfo(name).pages, "practice"].map((page) =>
    linkCard(`/${name}/${page}`, PICTURES[page] ?? "list", say(`home.${page}`), {
      about: say(`home.${page}.about`),
      main: page === "learn",
    }),
  );
  return gamePanel(name, say(`home.${name}.about`), cards);
}

export async function open() {
  await openPage([...(await loadCovers()), "pages/phrases.json"], () => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("learn")),
      el("div.link-cards", {}, pageCard("puzzles", "bulb")),
      gamePanels(GAMES, panel),
      el("div.link-cards", {}, pageCard("odds", "chart")),
    ),
  ]);
}
