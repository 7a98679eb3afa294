// Works out a climbing game's status line and buttons. The server lists the hand's sets, so other cards are no set.

import { confirmMove } from "../shared/dialog.js";
import { split } from "../shared/dom.js";
import { capitalise, say } from "../shared/i18n.js";
import { playerAt } from "../table/seats.js";
import { refusalText, setName } from "./event-text.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {{title: string, text?: string, tone?: "go" | "stop"}} Situation Whose turn it is, and what to do. */

/**
 * Says what the lifted cards are and whether they can be played, and what Pass and Play would do.
 * @param {State} state
 * @param {string[]} selected
 * @param {Situation} situation shown while no card is lifted
 * @returns {import("../table/types.js").MovePrompt}
 */
export function movePrompt(state, selected, situation) {
  const { hand, legal, sets } = state.scene;
  const cards = split(hand)
    .filter((card) => selected.includes(card))
    .join(" ");
  const notNow = !legal.length && say(state.over ? "refused.deal_over" : "refused.not_your_turn");
  const warning = sets[cards]?.warning && say(`warning.${sets[cards].warning}`);
  const check = () => confirmMove(cards, { title: say("warning.ask"), text: warning ?? "", yes: say("warning.yes") });
  const moves = {
    pass: legal.includes("pass") ? { move: "pass" } : { reason: notNow || say("why.must_lead") },
    play: legal.includes(cards)
      ? { move: cards, check: warning ? check : undefined }
      : { reason: notNow || whyNot(state, cards) },
  };
  const buttons = { moves, main: "play", advised: legal.join() === "pass" ? "pass" : undefined };
  if (!cards || !state.in_play) return { ...situation, ...buttons };
  const set = sets[cards];
  const title = set ? setName({ ...set, cards: set.as_held ?? cards }) : say("cards", { count: selected.length });
  if (!legal.length) return { title, text: set ? situation.title : whyNot(state, cards), ...buttons };
  if (legal.includes(cards))
    return { title, text: warning ?? (set.cuts ? say("cuts") : ""), tone: warning ? "stop" : "go", ...buttons };
  return { title, text: whyNot(state, cards), tone: "stop", ...buttons };
}

/**
 * Says why these cards can't be played.
 * @param {State} state
 * @param {string} cards
 */
function whyNot({ scene }, cards) {
  if (!cards) return say(scene.legal.join() === "pass" ? "prompt.only_pass" : "why.no_cards");
  const refusal = scene.sets[cards]?.refusal;
  return refusal ? refusalText(refusal) : say("why.not_a_set");
}

/**
 * Says whose turn it is, and what the player must do, when none of the game's own rules has more to say.
 * @param {State} state
 * @returns {Situation}
 */
export function usualSituation(state) {
  const { legal, table, turn } = state.scene;
  if (turn === null) return { title: say("event.ended") };
  if (!legal.length) return { title: say("waiting_for", playerAt(state, turn)) };
  if (!table) return yourTurn(say("prompt.lead"));
  if (legal.length === 1) return yourTurn(say("prompt.only_pass"));
  return yourTurn(capitalise(say("prompt.beat", { set: setName(table) })));
}

/**
 * Tells the player that it is their turn.
 * @param {string} text what they must do
 * @returns {Situation}
 */
export function yourTurn(text) {
  return { title: say("your_turn"), text, tone: "go" };
}
