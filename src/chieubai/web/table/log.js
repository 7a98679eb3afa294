// The deal in words: for the log, the result and the screen reader.

import { el, fill, find, findAll, split } from "../shared/dom.js";
import { sheet } from "../shared/sheet.js";
import { language, say } from "../shared/words.js";
import { who } from "./seats.js";

/** @typedef {import("./define-game.js").Game} Game */
/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").State} State */

/**
 * @param {State} state
 * @param {GameEvent} paid
 */
export function payment(state, paid) {
  const [payer, payee] = [who(state, paid.payer), who(state, paid.payee)];
  const key = payee.you ? "pays_you" : "pays";
  return { text: say(key, { ...payer, payee: payee.name, amount: paid.amount }), reason: say(`reason.${paid.reason}`) };
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {GameEvent} event
 * @returns {import("./types.js").EventText}
 */
function tell(game, state, event) {
  if (event.event === "ended") return { text: say("event.ended"), tone: "heading" };
  if (event.event !== "paid") return game.events.describe(state, event);
  const { text, reason } = payment(state, event);
  return { text: `${text}: ${reason}`, cards: event.cards, tone: "loud" };
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {GameEvent} event
 */
export function spoken(game, state, event) {
  const { text, cards = "" } = tell(game, state, event);
  return `${text} ${split(cards).map(game.deck.name).join(", ")}`.trim();
}

/**
 * @param {Game} game
 * @param {State} state
 */
export function drawLog(game, state) {
  for (const list of findAll(".log")) {
    const showing = `${state.deal} ${language}`;
    if (list.dataset.showing !== showing) fill(list);
    list.dataset.showing = showing;
    const news = state.events.slice(list.children.length);
    if (!news.length) continue;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    for (const event of news) {
      const { text, cards, tone = "" } = tell(game, state, event);
      list.append(el(`li.${tone}`, {}, `${text} `, cards && game.deck.row(cards)));
    }
    if (following) list.scrollTop = list.scrollHeight;
  }
}

export function openLog() {
  const box = sheet("log-dialog", say("log.title"));
  const [list, body] = [/** @type {HTMLElement} */ (find("#side-log .log").cloneNode(true)), find(".body", box)];
  body.replaceWith(list);
  box.showModal();
  list.scrollTop = list.scrollHeight;
}

/** @param {...(string | undefined)} sentences for a screen reader to say, after what it is saying now */
export function announce(...sentences) {
  const announcer = find("#announcer");
  announcer.append(...sentences.filter(Boolean).map((sentence) => el("p", {}, sentence)));
  while (announcer.children.length > 30) announcer.firstElementChild?.remove();
}
