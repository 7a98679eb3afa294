// Declares Mậu binh to the table screen.

import { split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { defineGame } from "../../web/table/define-game.js";
import { netCoins } from "../../web/table/result-panel.js";
import { cardsOf, deck, drawSetting } from "./cards.js";
import { movePrompt } from "./move-prompt.js";
import { otherSums, ownSums } from "./result.js";
import { RowsHand } from "./rows-hand.js";
import { soundOrder } from "./setting.js";
import { animateEvent, describeEvent, drawMat, setUp } from "./showdown.js";

/** @typedef {import("./types.js").State} State */

/**
 * Puts the hand in order of rank, or of suit, which shows its flushes. Cards are moved if it would be foul.
 * @param {State} state
 * @param {boolean} bySuit
 */
function handGroups({ scene }, bySuit) {
  const hand = split(scene.hand);
  const suits = [..."SCDH"].map((suit) => hand.filter((card) => card[1] === suit)).sort((a, b) => a.length - b.length);
  return [{ cards: soundOrder(scene, bySuit ? suits.flat() : hand) }];
}

/**
 * Returns whether a seat is ready, and its mark and row in the result.
 * @param {State} state
 * @param {number} seat
 * @returns {import("../../web/table/types.js").SeatStatus}
 */
function seatStatus({ ready, events }, seat) {
  if (ready?.includes(seat)) return { count: 0, mark: "placed", label: say("mark.ready") };
  const marked = events.find((it) => it.seat === seat && (it.event === "foul" || it.event === "instant_win"));
  return {
    count: 0,
    active: Boolean(ready),
    order: -netCoins(events, seat),
    label: marked && say(`mark.${marked.event}`),
  };
}

export const maubinh = defineGame({
  name: "maubinh",
  deck,
  hand: { create: (...given) => new RowsHand(...given), groups: handGroups },
  moves: { buttons: ["ready", "claim"], prompt: movePrompt, cardsOf, draw: drawSetting },
  mat: { files: ["cards/table.css", "maubinh/showdown.css"], setUp, draw: drawMat, seatStatus },
  events: { describe: describeEvent, animate: animateEvent },
  result: { winningHand: ownSums, workings: otherSums },
});
