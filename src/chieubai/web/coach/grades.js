// What a review found, in words: one choice, and the whole deal.

import { el, fill, find } from "../shared/dom.js";
import { download, sharing } from "../shared/sharing.js";
import { sheet } from "../shared/sheet.js";
import { tableAddress } from "../shared/way-back.js";
import { number, say, signed } from "../shared/words.js";
import { moveRow, reasonText } from "../table/advice.js";
import { button } from "./button.js";

/** @typedef {import("../table/types.js").Game} Game */
/** @typedef {import("../shared/protocol.js").Judgement} Judgement */

const tenths = (/** @type {number} */ coins) => Math.round(coins * 10) / 10 || 0;

/**
 * The grade, and the moves that were no worse than the one played.
 * @param {Game} game
 * @param {import("../shared/protocol.js").Judged} judged
 * @param {unknown} scene
 */
export function judgement(game, { coins, found }, scene) {
  const { played, values } = found;
  const options = Object.entries(values).filter(([move, value]) => move === played || value >= values[played]);
  const row = (/** @type {[string, number]} */ [move, value]) =>
    el(
      `li.${move === played || move === found.best ? "" : "other"}`,
      {},
      moveRow(game, move, scene),
      " ",
      el("strong", {}, signed(tenths(coins + value))),
      move === played && options.length > 1 && el("span.small", {}, ` (${say("review.played")})`),
    );
  const title = el("li.small", {}, `${say("review.options")}:`);
  return [headline(game, found, scene), el("ul.options", {}, title, options.map(row))];
}

/**
 * @param {Game} game
 * @param {Judgement} found
 * @param {unknown} scene
 */
function headline(game, { grade, played, loss, reason }, scene) {
  const cost = !["best", "good"].includes(grade) && ` ${say("review.cost", { coins: number(tenths(loss)) })}`;
  const verdict = el(`span.grade.${grade}`, {}, say(`grade.${grade}`));
  return el("p", {}, verdict, " ", moveRow(game, played, scene), cost || ".", " ", reasonText(game, reason));
}

/**
 * @param {Game} game
 * @param {import("../shared/protocol.js").Frames} deal
 * @param {import("../shared/protocol.js").Summary} summary
 * @param {{found: Judgement, scene: unknown, show: () => void}[]} moments
 */
export function showSummary(game, { frames, record }, summary, moments) {
  const close = el("button.button.main", { type: "submit", autofocus: true }, say("close"));
  const box = sheet("summary", say("review.summary"), [button("to_table", tableAddress(game.name)), close]);
  const rows = moments.map(({ found, scene, show }) =>
    el(
      "li",
      {},
      headline(game, found, scene),
      el("p", {}, `${say("review.better")} `, moveRow(game, found.best, scene)),
      button("review.show", () => {
        box.close();
        show();
      }),
    ),
  );
  /** @type {("dealt" | "play" | "luck" | "result")[]} */
  const parts = frames.at(-1)?.over ? ["dealt", "play", "luck", "result"] : ["dealt", "play"];
  fill(
    find(".body", box),
    el("h3", {}, say(rows.length ? "review.moments" : "review.no_moments")),
    rows.length > 0 && el("ul.moments", {}, rows),
    el("h3", {}, say("review.split")),
    el(
      "dl.split",
      {},
      parts.flatMap((part) => [el("dt", {}, say(`review.${part}`)), el("dd", {}, signed(summary[part]))]),
    ),
    el("h3", {}, say("review.link")),
    sharing(location.href, { id: "review-link", label: say("review.link") }),
    button("review.export", () => download(`${game.name}.txt`, record)),
  );
  box.showModal();
}
