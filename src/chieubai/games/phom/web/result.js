// Draws Phỏm's parts of the result.

import { el, split } from "../../web/shared/dom.js";
import { say, signed } from "../../web/shared/i18n.js";
import { netCoins } from "../../web/table/result-panel.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";
import { cardStrip } from "./mat.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("../../web/table/types.js").GameEvent} GameEvent */

/**
 * Draws the hand that went out and says who paid for it, or else lists each seat's points.
 * @param {State} state
 */
export function winningHand(state) {
  const end = state.events.find(({ event }) => event === "went_out" || event === "counted");
  if (!end) return undefined;
  return el("div", {}, end.event === "counted" ? pointsList(state, end) : goingOut(state, end), takesLine(state));
}

/**
 * Says what each seat won or lost by takes, without which the totals seem not to fit the places.
 * @param {State} state
 */
function takesLine(state) {
  const paid = state.events.filter(({ reason }) => reason === "take" || reason === "chot");
  const coins = state.scene.seats.flatMap((_, seat) => {
    const net = netCoins(paid, seat);
    return net ? [`${playerAt(state, seat).name} ${signed(net)}`] : [];
  });
  return coins.length > 0 && el("p.small.takes", {}, say("result.takes", { coins: coins.join(", ") }));
}

/**
 * @param {State} state
 * @param {GameEvent} wentOut
 */
function goingOut(state, { seat, way, melds, loose, den }) {
  const { taken, melds: laid } = state.scene.seats[seat];
  const groups = [...laid, ...melds, loose].filter(Boolean);
  const label = groups.map((cards) => split(cards).map(deck.name).join(", ")).join("; ");
  const strips = groups.map((cards) => cardStrip("meld", cards, (card) => (taken.includes(card) ? "taken" : "")));
  const reason = den !== null && state.events.findLast(({ event }) => event === "paid")?.reason;
  return el(
    "div.winning",
    {},
    el("p.total", {}, say(`result.${way}`)),
    el("div.melds", { role: "img", "aria-label": label }, strips),
    reason && el("p", {}, say(`result.${reason}`, playerAt(state, den))),
  );
}

/**
 * @param {State} state
 * @param {GameEvent} counted
 */
function pointsList(state, { order, points, mom }) {
  const hands = state.events.find(({ event }) => event === "ended")?.hands;
  const row = (/** @type {number} */ seat) =>
    el(
      "li",
      {},
      el("bdi", {}, playerAt(state, seat).name),
      mom.includes(seat) ? el("span", {}, say("result.no_meld")) : deck.row(hands[seat]),
      el("b", {}, mom.includes(seat) ? say("mark.mom") : say("points", { count: points[seat] })),
    );
  const scores = order.map((/** @type {number} */ seat) => (mom.includes(seat) ? "mom" : points[seat]));
  const tieMatters = scores.some(
    (/** @type {unknown} */ score, /** @type {number} */ at) =>
      score === scores[at + 1] && (score !== "mom" || at === 0),
  );
  return el("div", {}, el("ol.points-left", {}, order.map(row)), tieMatters && el("p.small", {}, say("result.tie")));
}

/**
 * Says what the prices were.
 * @param {State} state
 */
export function workings({ events }) {
  const wasCounted = events.some(({ event }) => event === "counted");
  return el("p.small", {}, say(wasCounted ? "result.prices" : "result.out_prices"));
}
