// Declares Sâm lốc to the table screen.

import { deck } from "../../web/climbing/deck.js";
import { handGroups, matPart, winningHand } from "../../web/climbing/table-parts.js";
import { say } from "../../web/shared/i18n.js";
import { addDefaults, prefs } from "../../web/shared/prefs.js";
import { defineGame } from "../../web/table/define-game.js";
import { animate, describe, drawMat, seatStatus } from "./mat.js";
import { prompt } from "./move-prompt.js";

/** @typedef {import("./types.js").State} State */

addDefaults({ samlocGrouped: true });

/**
 * Draws the winner's last set, under a line that says so if it made a sâm or blocked one.
 * @param {State} state
 */
function lastSet(state) {
  const ending = state.events.find(({ event }) => event === "made" || event === "blocked");
  return winningHand(state, ending && describe(state, ending).text);
}

export const samloc = defineGame({
  name: "samloc",
  deck,
  hand: { groups: handGroups },
  moves: {
    buttons: ["call", "pass", "play"],
    pass: "pass",
    prompt,
    label: (button, scene) => say(button === "pass" && scene?.asking ? "button.no_call" : `button.${button}`),
    passesAutomatically: ({ scene }) => prefs.autoPass && scene.legal.join() === "pass",
    cardsOf: (move) => (move === "call" || move === "pass" ? [] : move.split(" ")),
    groupMade: (move, /** @type {State["scene"]} */ { sets }) => sets[move]?.as_held,
  },
  mat: { ...matPart, files: [...matPart.files, "samloc/mat.css"], draw: drawMat, seatStatus },
  events: { describe, animate },
  result: { winningHand: lastSet },
  settings: { preferences: ["autoPass"] },
});
