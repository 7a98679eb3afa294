// Declares Tiến lên to the table screen.

import { el, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { addDefaults, prefs } from "../../web/shared/prefs.js";
import { defineGame } from "../../web/table/define-game.js";
import { deck } from "./cards.js";
import { describeEvent } from "./event-text.js";
import { animateEvent, drawCentre, setElement, setUp, tracker } from "./mat.js";
import { movePrompt } from "./move-prompt.js";

/** @typedef {import("./types.js").State} State */

addDefaults({ autoPass: false, grouped: false });

/**
 * Groups the hand by rank, or into the sets that the server suggests.
 * @param {State} state
 * @param {boolean} grouped
 */
function handGroups({ scene }, grouped) {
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
 * Returns a seat's count of cards, its mark, and its row in the result.
 * @param {State} state
 * @param {number} seat
 * @returns {import("../../web/table/types.js").SeatStatus}
 */
function seatStatus({ scene, over, winner, turn }, seat) {
  const count = scene.counts[seat];
  const usual = { count, few: count <= 2 && !over, active: scene.turn === seat, order: seat };
  if (over && turn === 0) {
    return seat === winner ? { ...usual, mark: "placed", label: say("mark.1"), order: -1 } : usual;
  }
  if (scene.frozen.includes(seat)) return { ...usual, mark: "penalised", label: say("mark.frozen"), order: 9 };
  if (scene.ended_on_twos.includes(seat)) {
    return {
      ...usual,
      mark: "penalised",
      label: say("mark.ended_on_twos"),
      order: 8 - scene.ended_on_twos.indexOf(seat),
    };
  }
  if (over && !scene.by_places && seat !== winner) return { ...usual, order: 1 + count / 13 };
  if (over || scene.out.includes(seat)) {
    const place = scene.out.indexOf(seat) + 1 || scene.out.length + 1;
    return {
      ...usual,
      mark: "placed",
      label: say(place === scene.counts.length ? "mark.last" : `mark.${place}`),
      order: place,
    };
  }
  return scene.passed.includes(seat) ? { ...usual, mark: "resting", label: say("mark.passed") } : usual;
}

/**
 * Draws the winner's last set, or the hand that won at once.
 * @param {State} state
 */
function winningHand(state) {
  const won = state.events.find(({ event }) => event === "instant_win");
  const last = won ?? state.events.findLast(({ event, seat }) => event === "played" && seat === state.winner);
  if (!last) return;
  const cards = { role: "img", "aria-label": split(last.cards).map(deck.name).join(", ") };
  return el(
    "div.winning",
    {},
    won && el("p.total", {}, describeEvent(state, won).text),
    el("div.pile", cards, setElement(last.cards, false)),
  );
}

/** @param {State} state */
function passesAutomatically({ scene, seat, mode }) {
  // Among people, a second pass made at once would show that there is no bomb for a late cut.
  return prefs.autoPass && scene.legal.join() === "pass" && !(mode === "shared" && scene.passed.includes(seat));
}

export const tienlen = defineGame({
  name: "tienlen",
  deck,
  hand: { groups: handGroups, sortPreference: "grouped", marked: ({ scene }) => split(scene.must_hold) },
  moves: { buttons: ["pass", "play"], pass: "pass", prompt: movePrompt, passesAutomatically },
  mat: {
    files: ["cards/table.css", "cards/table.json"],
    setUp,
    draw: drawCentre,
    seatStatus,
    openTracker: tracker.open,
  },
  events: { describe: describeEvent, animate: animateEvent },
  result: { winningHand },
  settings: { preferences: ["autoPass"] },
});
