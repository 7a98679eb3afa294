// Draws Tứ Sắc's parts of the result.

import { el } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";
import { outbidText } from "./event-text.js";
import { groupElement, groupList, lenhSum, paymentFormula } from "./groups.js";

/** @typedef {import("./types.js").State} State */

/**
 * Draws the winner's groups with the sum from their lệnh to coins, or says why the deal was drawn.
 * @param {State} state
 */
export function winningHand(state) {
  const won = /** @type {any} */ (state.events.find(({ event }) => event === "went_out"));
  if (!won)
    return el(
      "p",
      {},
      state.scene.stock ? say("result.stock_kept", { count: state.scene.stock }) : say("result.stock_out"),
    );
  const player = { ...playerAt(state, won.seat), declared: won.declared };
  const miscount = won.declared !== null && won.declared !== won.lenh;
  const payers = state.purses.length - 1;
  const lost = state.events[state.events.indexOf(won) - 1];
  return el(
    "div.winning",
    {},
    lost?.event === "outbid" &&
      el("p.total", {}, lost.yours === "out" ? say("result.outbid", player) : outbidText(state, lost)),
    miscount && el("p.total", {}, say(won.stands ? "result.corrected" : "result.voided", player)),
    el("div.won.tucked", {}, won.groups.map(scored)),
    el("p.total", {}, lenhSum(won)),
    won.stands &&
      el(
        "p.to-coins",
        {},
        paymentFormula(won, state.rules),
        " ",
        payers > 1 && say("result.in_all", { count: payers, coins: payers * won.payment }),
      ),
  );
}

/** @param {import("./groups.js").Group} shown */
function scored({ cards, lenh }) {
  return el(
    "span",
    {},
    groupElement(cards),
    lenh > 0 && el("b", { title: say("lenh", { count: lenh }) }, String(lenh)),
  );
}

/**
 * Names each of the winner's groups.
 * @param {State} state
 */
export function workings(state) {
  const won = /** @type {any} */ (state.events.find(({ event }) => event === "went_out"));
  if (!won) return;
  return el(
    "div.workings",
    {},
    groupList(won.groups),
    won.cards && el("p.small", {}, `${say("result.winning_card")} `, deck.row(won.cards)),
  );
}
