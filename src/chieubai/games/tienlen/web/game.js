// Declares Tiến lên to the table screen.

import { deck } from "../../web/climbing/deck.js";
import { describeEvent } from "../../web/climbing/event-text.js";
import { animateEvent, showBlow } from "../../web/climbing/mat.js";
import { movePrompt, usualSituation, yourTurn } from "../../web/climbing/move-prompt.js";
import { handGroups, matPart, winningHand } from "../../web/climbing/table-parts.js";
import { split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { addDefaults, prefs } from "../../web/shared/prefs.js";
import { defineGame } from "../../web/table/define-game.js";

/** @typedef {import("./types.js").State} State */

addDefaults({ grouped: false });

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

/** @param {State} state */
function passesAutomatically({ scene, seat, mode }) {
  // Among people, a second pass made at once would show that there is no bomb for a late cut.
  return prefs.autoPass && scene.legal.join() === "pass" && !(mode === "shared" && scene.passed.includes(seat));
}

/**
 * Says whose turn it is, and what the player must do.
 * @param {State} state
 */
function situation(state) {
  const { legal, table, turn, must_hold, frozen, ended_on_twos, passed } = state.scene;
  if (turn === null) return usualSituation(state);
  if (ended_on_twos.includes(state.seat)) return { title: say("event.ended_on_twos.you") };
  if (!state.in_play) return { title: say(frozen.includes(state.seat) ? "prompt.frozen" : "prompt.out") };
  if (legal.length && must_hold) return yourTurn(say("why.must_open", { card: deck.name(must_hold) }));
  if (legal.length && table && passed.includes(state.seat))
    return yourTurn(say(legal.length > 1 ? "prompt.late" : "prompt.late_pass"));
  return usualSituation(state);
}

/** @type {typeof animateEvent} */
function animate(state, event, from) {
  if (event.event === "paid" && event.reason === "cut") showBlow(state, "moment.cut", event.payee, event.payer);
  else animateEvent(state, event, from);
}

export const tienlen = defineGame({
  name: "tienlen",
  deck,
  hand: { groups: handGroups, sortPreference: "grouped", marked: ({ scene }) => split(scene.must_hold) },
  moves: {
    buttons: ["pass", "play"],
    pass: "pass",
    prompt: (state, selected) => movePrompt(state, selected, situation(state)),
    passesAutomatically,
  },
  mat: { ...matPart, seatStatus },
  events: { describe: describeEvent, animate },
  result: { winningHand },
  settings: { preferences: ["autoPass"] },
});
