// Declares Tứ Sắc to the table screen.

import { split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { defineGame } from "../../web/table/define-game.js";
import { animateEvent } from "./animate-event.js";
import { deck } from "./cards.js";
import { describeEvent } from "./event-text.js";
import { drawCentre, openTracker, setUp } from "./mat.js";
import { movePrompt } from "./move-prompt.js";
import { prefs } from "./prefs.js";
import { winningHand, workings } from "./result.js";
import { drawSelection } from "./tray.js";
import { variantOf } from "./variants.js";

/** @typedef {import("./types.js").State} State */

/**
 * Groups the hand by colour, or into its groups, near groups and single cards.
 * @param {State} state
 * @param {boolean} grouped
 * @returns {import("../../web/table/types.js").CardGroups}
 */
function handGroups({ scene }, grouped) {
  if (!grouped) return [..."gywr"].map((colour) => ({ cards: split(scene.hand).filter((card) => card[1] === colour) }));
  return [
    // Longest first, which breaks fewest of them across rows.
    ...[...scene.groups]
      .sort((a, b) => b.length - a.length)
      .map((cards) => ({ cards: split(cards), tie: /** @type {const} */ ("firm") })),
    ...scene.near_groups.map((cards) => ({ cards: split(cards), tie: /** @type {const} */ ("loose") })),
    ...split(scene.singles).map((card) => ({ cards: [card] })),
  ];
}

/**
 * @param {State} state
 * @param {number} seat
 * @returns {import("../../web/table/types.js").SeatStatus}
 */
function seatStatus({ scene, over, winner }, seat) {
  const { offer, turn, counts } = scene;
  const active = !over && seat === (offer ? (offer.how === "passed_on" ? offer.near : offer.seat) : turn);
  const usual = { count: counts[seat], active, order: seat };
  return seat === winner ? { ...usual, mark: "placed", label: say("mark.out"), order: -1 } : usual;
}

/** @param {State} state */
function justDrawn({ events, seat, scene }) {
  const last = events.at(-1);
  return last?.event === "drew" && scene.turn === seat ? [last.cards] : [];
}

/** @param {State} state */
function passesAutomatically({ scene }) {
  const worthTaking = scene.out || scene.takes.some((take) => take.helps && !take.refusal);
  return prefs.skipUseless && scene.legal.includes("pass") && !worthTaking;
}

export const tusac = defineGame({
  name: "tusac",
  deck,
  hand: {
    groups: handGroups,
    sortPreference: "tusacGrouped",
    marked: justDrawn,
    oneAtATime: ({ scene }) => !(scene.offer && scene.legal.length),
    dropsSelection: (newEvents) => newEvents.some(({ event }) => event === "outbid"),
  },
  moves: {
    buttons: ["pass", "take", "discard", "wait", "out"],
    pass: "pass",
    prompt: movePrompt,
    passesAutomatically,
    cardsOf: (move) => split(move).slice(1),
    groupMade: (move, /** @type {State["scene"]} */ { takes }) =>
      takes.find(({ from_hand }) => `take ${from_hand}`.trim() === move)?.cards,
  },
  mat: {
    files: ["tusac/mat.css", "tusac/tray.css"],
    setUp,
    draw: drawCentre,
    drawSelection,
    seatStatus,
    openTracker,
  },
  events: { describe: describeEvent, animate: animateEvent },
  result: { winningHand, workings },
  settings: {
    preferences: ["calls", "labels", "vietnameseNames", "chot", "marks", "helps", "skipUseless"],
    variantOf,
  },
});
