// Gives a climbing game the parts of its declaration to the table screen that are the same in all of them.

import { el, split } from "../shared/dom.js";
import { addDefaults } from "../shared/prefs.js";
import { deck } from "./deck.js";
import { describeEvent } from "./event-text.js";
import { drawCentre, setElement, setUp, tracker } from "./mat.js";

/** @typedef {import("./types.js").State} State */

addDefaults({ autoPass: false });

/** All of the `mat` part but `seatStatus`. */
export const matPart = {
  files: ["cards/table.css", "cards/table.json"],
  setUp,
  draw: drawCentre,
  openTracker: tracker.open,
};

/**
 * Groups the hand by rank, or into the sets that the server suggests.
 * @param {State} state
 * @param {boolean} grouped
 */
export function handGroups({ scene }, grouped) {
  const hand = split(scene.hand);
  if (!grouped)
    return [...new Set(hand.map(([rank]) => rank))].map((rank) => ({ cards: hand.filter((card) => card[0] === rank) }));
  const groups = scene.groups.map(split);
  const sets = groups
    .filter((cards) => cards.length > 1)
    .map((cards) => ({ cards, tie: /** @type {const} */ ("firm") }));
  return [...groups.filter((cards) => cards.length === 1).map((cards) => ({ cards })), ...sets];
}

/**
 * Draws the winner's last set, or the hand that won at once.
 * @param {State} state
 * @param {string} [how] says how the deal was won
 */
export function winningHand(state, how) {
  const won = state.events.find(({ event }) => event === "instant_win");
  const last = won ?? state.events.findLast(({ event, seat }) => event === "played" && seat === state.winner);
  if (!last) return;
  const cards = { role: "img", "aria-label": split(last.cards).map(deck.name).join(", ") };
  const words = won ? describeEvent(state, won).text : how;
  return el("div.winning", {}, words && el("p.total", {}, words), el("div.pile", cards, setElement(last.cards, false)));
}
