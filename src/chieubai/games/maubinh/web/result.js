// Explains, in the result of a deal, the sum that each two players settle.

import { el } from "../../web/shared/dom.js";
import { capitalise, say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { ROWS } from "./cards.js";
import { chiElement } from "./showdown.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./scene.js").PairResult} PairResult */

/** Draws the player's own sum with each rival. */
export const ownSums = (/** @type {State} */ state) =>
  sumsTable(
    state,
    "sums.own",
    state.scene.results.filter((it) => [it.seat, it.other].includes(state.seat)),
  );

/** Draws the sums between the others. */
export const otherSums = (/** @type {State} */ state) =>
  sumsTable(
    state,
    "sums.others",
    state.scene.results.filter((it) => ![it.seat, it.other].includes(state.seat)),
  );

/**
 * @param {State} state
 * @param {string} key of the heading
 * @param {PairResult[]} results
 */
function sumsTable(state, key, results) {
  if (!results.length) return;
  const headings = [say(key), ...ROWS.map((row) => capitalise(say(`row.${row}`))), say("sums.sweep"), say("sums.chi")];
  return el(
    "table.sums",
    {},
    el("caption", {}, say("sums.about")),
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        headings.map((words) => el("th", { scope: "col" }, words)),
      ),
    ),
    el(
      "tbody",
      {},
      results.map((result) => sumRow(state, result)),
    ),
  );
}

/**
 * Draws one sum as its first player sees it, or as the player does if it is theirs.
 * @param {State} state
 * @param {PairResult} result
 */
function sumRow(state, { seat, other, rows, chi }) {
  const sign = other === state.seat ? -1 : 1;
  const names = [seat, other].filter((it) => it !== state.seat).map((it) => playerAt(state, it).name);
  const cell = (/** @type {number} */ won) => el("td", {}, chiElement(sign * won));
  const forSweep = chi - rows.reduce((sum, won) => sum + won, 0);
  const parts = rows.length
    ? [...rows.map(cell), forSweep ? cell(forSweep) : el("td")]
    : el("td", { colspan: 4 }, say("reason.instant"));
  return el("tr", {}, el("th", { scope: "row" }, names.join(" – ")), parts, cell(chi));
}
