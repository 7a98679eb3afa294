// What a review found, in words: one choice, and the whole deal.

import { el, fill } from "../shared/dom.js";
import { download, sharing } from "../shared/sharing.js";
import { closeSheet, sheet } from "../shared/sheet.js";
import { tableAddress } from "../shared/way-back.js";
import { say, signed } from "../shared/words.js";
import { accuracyText } from "../table/accuracy.js";
import { moveRow, reasonText, tenths } from "../table/advice.js";
import { button } from "./button.js";

/** @typedef {import("../table/define-game.js").Game} Game */
/** @typedef {import("../shared/protocol.js").Judgement} Judgement */

/**
 * @param {Game} game
 * @param {Judgement} found
 * @param {unknown} scene
 */
export function headline(game, { grade, played, loss, reason }, scene) {
  const cost = !["best", "good"].includes(grade) && ` ${say("cost", { count: tenths(loss) })}`;
  const verdict = el(`span.grade.${grade}`, {}, say(`grade.${grade}`));
  return el("p", {}, verdict, " ", moveRow(game, played, scene), cost || ".", " ", reasonText(game, reason));
}

/** @param {Game} game */
export function openSummary(game) {
  const close = el("button.button.main", { type: "submit", autofocus: true }, say("close"));
  sheet("summary", say("review.summary"), [button("to_table", tableAddress(game.name)), close]).showModal();
}

/**
 * If it is open.
 * @param {Game} game
 * @param {import("../shared/protocol.js").Frames} deal
 * @param {import("../shared/protocol.js").Summary} summary
 * @param {{found: Judgement, scene: unknown, show: () => void}[]} moments
 * @param {string} depth how deeply the coach has looked
 */
export function drawSummary(game, { frames, record }, summary, moments, depth) {
  const body = document.querySelector("#summary .body");
  if (!body) return;
  const rows = moments.map(({ found, scene, show }) =>
    el(
      "li",
      {},
      headline(game, found, scene),
      el("p", {}, `${say("review.better")} `, moveRow(game, found.best, scene)),
      button("review.show", () => {
        closeSheet("summary");
        show();
      }),
    ),
  );
  /** @type {("dealt" | "play" | "luck" | "result")[]} */
  const parts = frames.at(-1)?.over ? ["dealt", "play", "luck", "result"] : ["dealt", "play"];
  fill(
    body,
    summary.choices > 0 && el("p", {}, el("strong", {}, accuracyText(summary))),
    el("p.small", { id: "depth" }, depth),
    el("h3", {}, say(rows.length ? "review.moments" : "review.no_moments")),
    rows.length > 0 && el("ul.moments", {}, rows),
    el("h3", {}, say("review.split")),
    el(
      "dl.split",
      {},
      parts.flatMap((part) => [el("dt", {}, say(`review.${part}`)), el("dd", {}, signed(summary[part]))]),
    ),
    el("h3", {}, say("review.link")),
    sharing(location.href.replace(/(#[^.]*\.\d)\.\d+$/, "$1"), { id: "review-link", label: say("review.link") }),
    button("review.export", () => download(`${game.name}.txt`, record)),
  );
}
