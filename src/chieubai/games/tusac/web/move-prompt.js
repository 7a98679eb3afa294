// Works out Tứ Sắc's status line and buttons. The server lists every discard and take, with the reason if it isn't
// allowed.

import { confirmMove } from "../../web/shared/dialog.js";
import { split } from "../../web/shared/dom.js";
import { capitalise, say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";
import { askForLenh } from "./declare-dialog.js";
import { offerText, outbidText } from "./event-text.js";
import { groupName } from "./groups.js";

/**
 * @typedef {import("../../web/table/types.js").ButtonAction} ButtonAction
 * @typedef {import("./types.js").State} State
 */

/**
 * Returns the way of taking the offered card that uses exactly the lifted cards, if there is one.
 * @param {State} state
 * @param {string[]} selected
 */
export function chosenTake({ scene }, selected) {
  const cards = [...selected].sort().join();
  return scene.takes.find((take) => split(take.from_hand).sort().join() === cards && (cards || !take.refusal));
}

/**
 * Says what the lifted cards would do, and what each button would send.
 * @param {State} state
 * @param {string[]} selected
 * @returns {import("../../web/table/types.js").MovePrompt}
 */
export function movePrompt(state, selected) {
  const { legal, offer, out } = state.scene;
  if (!legal.length) return { ...waitingPrompt(state, selected), moves: {}, main: "" };
  const prompt = offer ? offerPrompt(state, selected, offer) : discardPrompt(state, selected);
  for (const other of out ? Object.values(prompt.moves) : []) {
    if ("move" in other) other.check = () => confirmForgoingWin(other.move);
  }
  if (out) prompt.moves.out = goOut(state);
  else if (state.scene.below_minimum)
    prompt.moves.out = { reason: say("why.below_minimum", { count: state.scene.minimum }) };
  if (!out || (selected.length && prompt.tone === "go")) return { ...prompt, advised: out ? "out" : undefined };
  const text = out.lenh === null ? say("prompt.out_self") : say("prompt.out", { count: out.lenh });
  return { ...prompt, title: say("prompt.complete"), text, tone: "go", main: "out" };
}

/**
 * @param {State} state
 * @param {string[]} selected
 * @returns {import("../../web/table/types.js").MovePrompt}
 */
function discardPrompt(state, selected) {
  const [card] = selected;
  const { refusal, warning } = state.scene.discards[card] ?? {};
  const reason = selected.length === 1 ? refusal && say(`why.${refusal}`) : say("why.one_card");
  const move = `discard ${card}`;
  const check = async () => {
    const question = { title: say("discard.ask", { card: deck.name(card) }), text: say(`warning.${warning}`) };
    return confirmMove(move, { ...question, yes: say("discard.yes") });
  };
  const discard = reason ? { reason } : { move, check: warning ? check : undefined };
  const buttons = { moves: { discard }, main: "discard" };
  if (!card) return { title: say("your_turn"), text: whatNow(state), tone: "go", ...buttons };
  const title = selected.length > 1 ? say("cards", { count: selected.length }) : capitalise(deck.name(card));
  const text = reason || (warning ? say(`warning.${warning}`) : "");
  return { title, text, tone: reason ? "stop" : "go", ...buttons };
}

/** @param {State} state */
function whatNow({ events, scene }) {
  const last = events.at(-1);
  if (scene.below_minimum) return say("why.below_minimum", { count: scene.minimum });
  return last?.event === "drew" ? say("prompt.drew", { card: deck.name(last.cards) }) : say("prompt.discard");
}

/**
 * @param {State} state
 * @param {string[]} selected
 * @param {import("./scene.js").ShownOffer} offer
 * @returns {import("../../web/table/types.js").MovePrompt}
 */
function offerPrompt(state, selected, offer) {
  const { duty } = state.scene;
  const take = chosenTake(state, selected);
  const canTake = state.scene.takes.some(({ refusal }) => !refusal);
  const bound = duty && say(`duty.${duty}`);
  const reason = take
    ? take.refusal && say(`why.${take.refusal}`)
    : say(selected.length ? "why.no_group" : "why.choose");
  const moves = {
    pass: bound ? { reason: bound } : { move: "pass" },
    ...(canTake && { take: reason ? { reason } : { move: `take ${take?.from_hand}`.trim() } }),
  };
  if (take && !reason) {
    const title = `${groupName(take)}${state.scene.lenh === null ? "" : `: ${say("lenh", { count: take.lenh })}`}`;
    return { title, text: bound || (take.helps ? "" : say("take.no_help")), tone: "go", moves, main: "take" };
  }
  const [title, main] = [offerText(state, offer), canTake ? "take" : "pass"];
  if (selected.length) return { title, text: reason, tone: "stop", moves, main };
  return { title, text: bound || say(canTake ? "prompt.take" : "prompt.no_take"), tone: "go", moves, main };
}

/**
 * @param {State} state
 * @returns {ButtonAction}
 */
function goOut(state) {
  return state.scene.lenh === null ? { move: "out", complete: () => askForLenh(state) } : { move: "out" };
}

/** @param {string} move */
async function confirmForgoingWin(move) {
  const question = { title: say("forgo.ask"), text: say("forgo.about"), yes: say("forgo.yes") };
  return confirmMove(move, { ...question, unwise: true });
}

/**
 * @param {State} state
 * @param {string[]} selected
 */
function waitingPrompt(state, selected) {
  const { turn, offer } = state.scene;
  const lost = state.events.slice(-3).find(({ event }) => event === "outbid");
  if (state.over) return { title: say("event.ended") };
  if (lost) return { text: outbidText(state, lost), tone: /** @type {const} */ ("stop") };
  const title = offer ? offerText(state, offer) : say("waiting_for", playerAt(state, turn ?? state.seat));
  return { title, text: selected.length === 1 ? say("lifted", { card: deck.name(selected[0]) }) : "" };
}
