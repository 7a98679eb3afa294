// Puts a deal's events into words, for the log, the result and the screen reader.

import { createDialog } from "../shared/dialog.js";
import { el, fill, find, findAll, split } from "../shared/dom.js";
import { language, say } from "../shared/i18n.js";
import { playerAt } from "./seats.js";

/** @typedef {import("./define-game.js").Game} Game */
/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").State} State */

/**
 * Says who paid whom how much, and why.
 * @param {State} state
 * @param {GameEvent} paid
 */
export function paymentText(state, paid) {
  const [payer, payee] = [playerAt(state, paid.payer), playerAt(state, paid.payee)];
  const key = payee.you ? "pays_you" : "pays";
  return { text: say(key, { ...payer, payee: payee.name, amount: paid.amount }), reason: say(`reason.${paid.reason}`) };
}

/**
 * Describes an event. Payments and the end are the same in every game, and the game describes the rest.
 * @param {Game} game
 * @param {State} state
 * @param {GameEvent} event
 * @returns {import("./types.js").EventText}
 */
function describeEvent(game, state, event) {
  if (event.event === "ended") return { text: say("event.ended"), tone: "heading" };
  if (event.event !== "paid") return game.events.describe(state, event);
  const { text, reason } = paymentText(state, event);
  return { text: `${text}: ${reason}`, cards: event.cards, tone: "loud" };
}

/**
 * Describes an event for a screen reader, with its cards named.
 * @param {Game} game
 * @param {State} state
 * @param {GameEvent} event
 */
export function spokenEvent(game, state, event) {
  const { text, cards = "" } = describeEvent(game, state, event);
  return `${text} ${split(cards).map(game.deck.name).join(", ")}`.trim();
}

/**
 * Adds the new events to each log on the page.
 * @param {Game} game
 * @param {State} state
 */
export function drawLog(game, state) {
  for (const list of findAll(".log")) {
    const showing = `${state.deal} ${language}`;
    if (list.dataset.showing !== showing) fill(list);
    list.dataset.showing = showing;
    const newEvents = state.events.slice(list.children.length);
    if (!newEvents.length) continue;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    for (const event of newEvents) {
      const { text, cards, tone = "" } = describeEvent(game, state, event);
      list.append(el(`li.${tone}`, {}, `${text} `, cards && game.deck.row(cards)));
    }
    if (following) list.scrollTop = list.scrollHeight;
  }
}

/** Opens the log in a dialog. */
export function openLog() {
  const box = createDialog("log-dialog", say("log.title"));
  const [list, body] = [/** @type {HTMLElement} */ (find("#side-log .log").cloneNode(true)), find(".body", box)];
  body.replaceWith(list);
  box.showModal();
  list.scrollTop = list.scrollHeight;
}
