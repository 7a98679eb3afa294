// Puts a review's findings into words: the grade of one choice, and the summary of the whole deal.

import { closeDialog, createDialog } from "../shared/dialog.js";
import { el, fill } from "../shared/dom.js";
import { say, signed } from "../shared/i18n.js";
import { download, shareField } from "../shared/sharing.js";
import { tableAddress } from "../shared/table-address.js";
import { accuracyText } from "../table/accuracy-note.js";
import { moveRow, reasonText, roundToTenths } from "../table/coach-advice.js";
import { phraseButton } from "./phrase-button.js";

/** @typedef {import("../table/define-game.js").Game} Game */
/** @typedef {import("../shared/protocol.js").GradedMove} GradedMove */

/**
 * Draws one choice's grade, move, cost and reason as a line.
 * @param {Game} game
 * @param {GradedMove} found
 * @param {unknown} scene
 */
export function gradeLine(game, { grade, played, loss, reason }, scene) {
  const cost = !["best", "good"].includes(grade) && ` ${say("cost", { count: roundToTenths(loss) })}`;
  const verdict = el(`span.grade.${grade}`, {}, say(`grade.${grade}`));
  return el("p", {}, verdict, " ", moveRow(game, played, scene), cost || ".", " ", reasonText(game, reason));
}

/**
 * Opens the summary's dialog, for `drawSummary` to fill.
 * @param {Game} game
 */
export function openSummary(game) {
  const close = el("button.button.main", { type: "submit", autofocus: true }, say("close"));
  createDialog("summary", say("review.summary"), [
    phraseButton("to_table", tableAddress(game.name)),
    close,
  ]).showModal();
}

/**
 * Fills the summary's dialog, if it is open.
 * @param {Game} game
 * @param {import("../shared/protocol.js").ReplayFrames} deal
 * @param {import("../shared/protocol.js").ReviewSummary} summary
 * @param {{found: GradedMove, scene: unknown, show: () => void}[]} moments
 * @param {string} depth how deeply the coach has looked
 * @param {number} ungraded how many of the seat's moves the player didn't choose
 */
export function drawSummary(game, { frames, record }, summary, moments, depth, ungraded) {
  const body = document.querySelector("#summary .body");
  if (!body) return;
  const rows = moments.map(({ found, scene, show }) =>
    el(
      "li",
      {},
      gradeLine(game, found, scene),
      el("p", {}, `${say("review.better")} `, moveRow(game, found.best, scene)),
      phraseButton("review.show", () => {
        closeDialog("summary");
        show();
      }),
    ),
  );
  /** @type {("dealt" | "play" | "luck" | "result")[]} */
  const parts = frames.at(-1)?.over ? ["dealt", "play", "luck", "result"] : ["dealt", "play"];
  fill(
    body,
    summary.choices > 0 && el("p.score", {}, el("strong", {}, accuracyText(summary))),
    el("p.small", { id: "depth" }, depth),
    ungraded > 0 && el("p", { id: "ungraded" }, say("review.ungraded", { count: ungraded })),
    (summary.choices > 0 || !ungraded) && el("h3", {}, say(rows.length ? "review.moments" : "review.no_moments")),
    rows.length > 0 && el("ul.moments", {}, rows),
    el("h3", {}, say("review.split")),
    el(
      "dl.split",
      {},
      parts.flatMap((part) => [
        el(`dt.${part}`, {}, say(`review.${part}`)),
        el(`dd.${part}.${["loss", "", "gain"][Math.sign(summary[part]) + 1]}`, {}, signed(summary[part])),
      ]),
    ),
    el("h3", {}, say("review.link")),
    shareField(location.href.replace(/(#[^.]*\.\d)\.\d+$/, "$1"), {
      id: "review-link",
      label: say("review.link"),
      folded: true,
    }),
    phraseButton("review.export", () => download(`${game.name}.txt`, record)),
  );
}
