// Works out Mậu binh's status line and buttons, for the rows that the player has set.

import { confirmMove } from "../../web/shared/dialog.js";
import { capitalise, say } from "../../web/shared/i18n.js";
import { ROWS } from "./cards.js";
import { describeSetting } from "./setting.js";

/** @typedef {import("./types.js").State} State */

/**
 * Says whether the rows are sound, and what Ready and Claim would do.
 * @param {State} state
 * @param {string[]} cards all thirteen, from the front to the back
 * @returns {import("../../web/table/types.js").MovePrompt}
 */
export function movePrompt(state, cards) {
  const { legal, claim, refuses_fouls } = state.scene;
  if (!legal.length || !cards.length)
    return { ...whileWaiting(state), moves: { ready: { reason: say("prompt.handed_in") } }, main: "ready" };
  const { move, tooStrong } = describeSetting(state.scene, cards);
  const foul = tooStrong.length > 0 && say(`foul.${ROWS[tooStrong[0]]}`);
  const offer = claim && { way: say(`instant.${claim.way}`), coins: claim.coins };
  const warning = foul ? `${foul} ${say("warning.foul")}` : offer && say("warning.claim", offer);
  const check = () => {
    const words = { title: say("warning.ask"), text: warning || "", yes: say("warning.yes"), no: say("warning.no") };
    return confirmMove(move, { ...words, unwise: true });
  };
  const ready = foul && refuses_fouls ? { reason: foul } : { move, check: warning ? check : undefined };
  if (offer) {
    const status = { title: `${capitalise(offer.way)}!`, text: say("prompt.claim", offer) };
    return { ...status, tone: "go", moves: { ready, claim: { move: "claim" } }, main: "claim" };
  }
  if (foul) return { title: say("prompt.foul"), text: foul, tone: "stop", moves: { ready }, main: "ready" };
  return { title: say("prompt.set"), text: say("prompt.swap"), tone: "go", moves: { ready }, main: "ready" };
}

/**
 * Says what is going on, when the player has nothing to do.
 * @param {State} state
 */
function whileWaiting({ over, sealed, events }) {
  if (over) return { title: say("event.ended") };
  if (sealed) return { title: say("prompt.handed_in"), text: say("prompt.waiting") };
  const { row } = events.at(-1) ?? { row: "" };
  return { title: say("event.showdown"), text: row && capitalise(say(`row.${row}`)) };
}
