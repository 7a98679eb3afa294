// Draws /leaderboard: the best-rated players of each game.

import { gamePanel, gamePanels, loadCovers } from "../pages/game-covers.js";
import { nothingYet } from "../pages/nothing-yet.js";
import { GAMES } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { formatNumber, say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";
import { askCommunity, communityLinks, FILES, refusalMessage } from "./api.js";
import { ratingText } from "./rating-text.js";

/**
 * @param {string} game
 * @param {import("../shared/protocol.js").Leaderboard} board
 */
function standings(game, { leaders, own }) {
  const head = ["place", "player", "rating", "deals"].map((key) => el("th", { scope: "col" }, say(`leaders.${key}`)));
  const rows = leaders.map(({ rank, name, rating }) =>
    el(
      `tr.${name === own.name ? "own" : ""}`,
      {},
      el("td", {}, String(rank)),
      el("th", { scope: "row" }, el("bdi", {}, name)),
      el("td", {}, ratingText(rating)),
      el("td", {}, formatNumber(rating.deals)),
    ),
  );
  const rating = own.ratings[game];
  return [
    rows.length
      ? el("table.leaders", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows))
      : nothingYet(say("leaders.none", { count: own.established_after })),
    el(
      "p.house",
      {},
      rating ? say("leaders.own", { rating: ratingText(rating), count: rating.deals }) : say("leaders.unrated"),
    ),
  ];
}

export async function open() {
  const boards = Promise.all(GAMES.map(({ name }) => askCommunity("community/leaderboard", { game: name })));
  const draw = (/** @type {Awaited<typeof boards>} */ found) => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("leaderboard")),
      gamePanels(GAMES, (game, at) => {
        const board = found[at];
        return gamePanel(game, "", "code" in board ? refusalMessage(board) : standings(game, board));
      }),
      "own" in found[0] && el("p.small", {}, say("leaders.about", { count: found[0].own.established_after })),
      communityLinks(),
    ),
  ];
  await openPage([...(await loadCovers()), ...FILES], draw, boards);
}
