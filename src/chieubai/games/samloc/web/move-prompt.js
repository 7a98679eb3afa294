// Works out Sâm lốc's status line and buttons: the question about sâm, and then the play, with its warnings of đền.

import { setName } from "../../web/climbing/event-text.js";
import { movePrompt, usualSituation, yourTurn } from "../../web/climbing/move-prompt.js";
import { confirmMove } from "../../web/shared/dialog.js";
import { say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("../../web/table/types.js").MovePrompt} MovePrompt */

/**
 * Says what the player must do, and what each button would do with the lifted cards.
 * @param {State} state
 * @param {string[]} selected
 * @returns {MovePrompt}
 */
export function prompt(state, selected) {
  if (state.scene.asking) return askAboutSam(state);
  const usual = movePrompt(state, selected, situation(state));
  if (!state.scene.pass_is_a_fault) return usual;
  const check = () =>
    confirmMove("pass", {
      unwise: true,
      title: say("warning.pass.ask"),
      text: say("warning.pass"),
      yes: say("warning.pass.yes"),
    });
  return { ...usual, moves: { ...usual.moves, pass: { move: "pass", check } } };
}

/**
 * Offers the call. It is always confirmed, with its price, even when Hint has advised it.
 * @param {State} state
 * @returns {MovePrompt}
 */
function askAboutSam(state) {
  const { legal, stake } = state.scene;
  if (!legal.length) {
    const notNow = { reason: say("refused.not_your_turn") };
    return { ...usualSituation(state), moves: { call: notNow, pass: notNow }, main: "pass" };
  }
  const complete = () =>
    confirmMove("call", {
      unwise: true,
      title: say("prompt.call"),
      text: say("call.price", { stake }),
      yes: say("call.yes"),
    });
  return {
    title: say("prompt.call"),
    text: say("prompt.call.price", { stake }),
    tone: "go",
    moves: { call: { move: "call", complete }, pass: { move: "pass" } },
    main: "pass",
  };
}

/**
 * Says whose turn it is, and what the player must do.
 * @param {State} state
 * @returns {import("../../web/climbing/move-prompt.js").Situation}
 */
function situation(state) {
  const { legal, table, caller, must_block, turn, counts, sets } = state.scene;
  if (!legal.length || turn === null) return usualSituation(state);
  if (caller === state.seat) return yourTurn(say("prompt.sam.lead"));
  if (legal.join() === "pass" && Object.values(sets).some(({ refusal }) => refusal?.code === "leaves_twos"))
    return yourTurn(say("prompt.only_twos"));
  if (caller !== null && table && legal.length > 1) return yourTurn(say("prompt.sam.block", { set: setName(table) }));
  if (!must_block) return usualSituation(state);
  const next = playerAt(state, (turn + 1) % counts.length);
  return { title: say("event.last_card", next), text: say(table ? "prompt.block" : "prompt.block.lead"), tone: "stop" };
}
