// Works out Tiến lên's status line and buttons. The server lists every set in the hand, so any other cards are no set.

import { confirm } from "../../web/shared/dialog.js";
import { split } from "../../web/shared/dom.js";
import { capitalise, say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";
import { refusalText, setName } from "./event-text.js";

/** @typedef {import("./types.js").State} State */

/**
 * Says what the lifted cards are and whether they can be played, and what Pass and Play would do.
 * @param {State} state
 * @param {string[]} selected
 * @returns {import("../../web/table/types.js").MovePrompt}
 */
export function movePrompt(state, selected) {
  const { hand, legal, sets } = state.scene;
  const cards = split(hand)
    .filter((card) => selected.includes(card))
    .join(" ");
  const notNow = !legal.length && say(state.over ? "refused.deal_over" : "refused.not_your_turn");
  const warning = sets[cards]?.warning && say(`warning.${sets[cards].warning}`);
  const check = async () =>
    (await confirm({ title: say("warning.ask"), text: warning ?? "", yes: say("warning.yes"), aboutAMove: true }))
      ? cards
      : null;
  const moves = {
    pass: legal.includes("pass") ? { move: "pass" } : { reason: notNow || say("why.must_lead") },
    play: legal.includes(cards)
      ? { move: cards, check: warning ? check : undefined }
      : { reason: notNow || whyNot(state, cards) },
  };
  const buttons = { moves, main: "play", advised: legal.join() === "pass" ? "pass" : undefined };
  if (!cards || !state.in_play) return { ...situation(state), ...buttons };
  const set = sets[cards];
  const title = set ? setName({ ...set, cards }) : say("cards", { count: selected.length });
  if (!legal.length) return { title, text: set ? situation(state).title : whyNot(state, cards), ...buttons };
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
 * Says whose turn it is, and what the player must do.
 * @param {State} state
 * @returns {{title: string, text?: string, tone?: "go"}}
 */
function situation(state) {
  const { legal, table, turn, must_hold, frozen, ended_on_twos, passed } = state.scene;
  if (turn === null) return { title: say("event.ended") };
  if (ended_on_twos.includes(state.seat)) return { title: say("event.ended_on_twos.you") };
  if (!state.in_play) return { title: say(frozen.includes(state.seat) ? "prompt.frozen" : "prompt.out") };
  if (!legal.length) return { title: say("waiting_for", playerAt(state, turn)) };
  const yours = { title: say("your_turn"), tone: /** @type {const} */ ("go") };
  if (must_hold) return { ...yours, text: say("why.must_open", { card: deck.name(must_hold) }) };
  if (!table) return { ...yours, text: say("prompt.lead") };
  if (passed.includes(state.seat))
    return { ...yours, text: say(legal.length > 1 ? "prompt.late" : "prompt.late_pass") };
  if (legal.length === 1) return { ...yours, text: say("prompt.only_pass") };
  return { ...yours, text: capitalise(say("prompt.beat", { set: setName(table) })) };
}
