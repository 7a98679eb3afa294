// Declares Phỏm to the table screen.

import { split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { addDefaults } from "../../web/shared/prefs.js";
import { defineGame } from "../../web/table/define-game.js";
import { animateEvent } from "./animate-event.js";
import { deck } from "./cards.js";
import { describeEvent } from "./event-text.js";
import { drawMat, drawSelection, setUp, tracker } from "./mat.js";
import { cardsOf, movePrompt } from "./move-prompt.js";
import { winningHand, workings } from "./result.js";

/** @typedef {import("./types.js").State} State */

addDefaults({ phomGrouped: true });

/**
 * Groups the hand by rank, or into its melds, its cạ and its loose cards.
 * @param {State} state
 * @param {boolean} grouped
 * @returns {import("../../web/table/types.js").CardGroups}
 */
function handGroups({ scene }, grouped) {
  const alone = (/** @type {string} */ cards) => split(cards).map((card) => ({ cards: [card] }));
  if (!grouped) return alone(scene.hand);
  return [
    ...scene.melds.map((cards) => ({ cards: split(cards), tie: /** @type {const} */ ("firm") })),
    ...scene.cas.map((cards) => ({ cards: split(cards), tie: /** @type {const} */ ("loose") })),
    ...alone(scene.loose),
  ];
}

/**
 * Returns a seat's count of cards, its mark, and its row in the result.
 * @param {State} state
 * @param {number} seat
 * @returns {import("../../web/table/types.js").SeatStatus}
 */
function seatStatus({ scene, events }, seat) {
  const { count, mom } = scene.seats[seat];
  const usual = { count, active: scene.turn === seat, order: seat };
  const end = events.find(({ event }) => event === "went_out" || event === "counted");
  if (end?.event === "went_out") {
    if (seat === end.seat) return { ...usual, mark: "placed", label: say(`mark.${end.way}`), order: -1 };
    return seat === end.den ? { ...usual, mark: "penalised", label: say("mark.den"), order: 9 } : usual;
  }
  const order = end ? end.order.indexOf(seat) : seat;
  if (mom && !(end && order === 0)) return { ...usual, mark: "penalised", label: say("mark.mom"), order };
  if (!end) return usual;
  return {
    ...usual,
    mark: "placed",
    label: say(order === scene.seats.length - 1 ? "mark.last" : `mark.${order + 1}`),
    order,
  };
}

/** @param {State} state */
function justDrawn({ events }) {
  const last = events.at(-1);
  return last?.event === "drew" ? split(last.cards) : [];
}

export const phom = defineGame({
  name: "phom",
  deck,
  hand: {
    groups: handGroups,
    marked: justDrawn,
    oneAtATime: (/** @type {State} */ { scene }) => !scene.legal.some((move) => move.startsWith("lay")),
    dropsSelection: (newEvents) =>
      newEvents.some(({ event, cards }) => event === "took" || (event === "drew" && cards)),
  },
  moves: {
    buttons: ["take", "draw", "lay", "send", "discard", "out"],
    prompt: movePrompt,
    cardsOf,
    groupMade: (move, /** @type {State["scene"]} */ { offered }) => (move === "take" ? offered : undefined),
  },
  mat: {
    files: ["cards/table.css", "cards/table.json", "phom/mat.css"],
    setUp,
    draw: drawMat,
    drawSelection,
    seatStatus,
    openTracker: tracker.open,
  },
  events: { describe: describeEvent, animate: animateEvent },
  result: { winningHand, workings },
});
