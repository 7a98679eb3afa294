// Draws the result of a deal: who won, with what and for how much. The payments are one tap away.

import { gameInfo } from "../shared/app-config.js";
import { addScrollHint } from "../shared/dialog.js";
import { button, el, fill, find, findAll } from "../shared/dom.js";
import { coin } from "../shared/drawings.js";
import { say, signed } from "../shared/i18n.js";
import { celebrate } from "./animations.js";
import { openLog, paymentText } from "./event-log.js";
import { matchStandings, matchTitle, podium } from "./match-standings.js";
import { avatar, playerAt } from "./seats.js";

/** @typedef {import("./define-game.js").Game} Game */
/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").GameEvent} GameEvent */

/**
 * Draws the result over the mat, keeping its scroll position and focus if it is on show already.
 * @param {Game} game
 * @param {State} state
 * @param {(() => void) | null} nextDeal null for someone who is only watching
 * @param {string} note who the next deal is waiting for
 * @param {HTMLElement} accuracy
 */
export function showResult(game, state, nextDeal, note, accuracy) {
  const [result, { match }] = [find("#result"), state];
  const [fresh, focused] = [
    Boolean(result.hidden),
    findAll("button, a, summary", result).findIndex((it) => it.matches(":focus")),
  ];
  const paid = state.events.filter(({ event }) => event === "paid");
  const instead = game.mode.afterResult?.();
  const onward = instead?.again ?? say(match?.over ? "match.again" : "next_deal");
  const next =
    nextDeal && button(`.button.${instead ? "" : "main"}`, { "aria-describedby": "result-title" }, nextDeal, onward);
  const review =
    gameInfo(game.name).coach &&
    el("a.button", { href: `/${game.name}/review#${state.token}.${Math.max(state.seat, 0)}` }, say("review"));
  const headline =
    state.winner === null ? say(paid.length ? "no_winner" : "drawn") : say("wins", playerAt(state, state.winner));
  const title = el("h2", { id: "result-title" }, match?.over ? matchTitle(state, match) : headline);
  const coins = ownCoins(game, netCoins(paid, state.seat), state.winner === state.seat);
  const winner = state.winner !== null && el("span.halo", {}, avatar(state, state.winner, "glad"));
  const scrolled = result.querySelector(".body")?.scrollTop ?? 0;
  const body = el(
    "div.body",
    { tabindex: 0, role: "group", "aria-label": say("result") },
    match?.over && matchStandings(state, match, true),
    match?.over && el("h3", {}, say("match.last_deal", { result: headline })),
    match && !match.over && matchStandings(state, match, false),
    game.mode.resultNote?.(state),
    game.result.winningHand(state),
    el("ol.standings", {}, standings(game, state, paid)),
    accuracy,
    state.refilled.map((seat) => el("p.small", {}, say("refilled", playerAt(state, seat)))),
    paymentDetails(game, state, paid, Boolean(result.querySelector("details[open]"))),
  );
  result.classList.toggle("fresh", fresh);
  fill(
    result,
    el("div.hero", {}, match?.over ? [title, podium(state, match)] : [winner, el("div", {}, title, coins)]),
    el(
      "div.paper",
      {},
      body,
      note && el("p.note", { role: "status" }, note),
      el("footer", {}, instead ? [next, instead.onward] : [...(game.mode.resultButtons?.(review) ?? [review]), next]),
    ),
  );
  if (fresh) fill(find("#moments"));
  if (fresh && match?.over) celebrate();
  coverTable(true);
  body.scrollTop = scrolled;
  addScrollHint(body);
  const target =
    findAll("button, a, summary", result)[focused] ?? findAll("footer .main, footer .button", result).at(-1);
  if (fresh || focused >= 0) (target ?? body).focus({ preventScroll: true });
}

/** Removes the result, and uncovers the mat. */
export function hideResult() {
  fill(find("#result"));
  coverTable(false);
}

/** @param {boolean} covered */
function coverTable(covered) {
  find("#result").hidden = !covered;
  for (const under of findAll("#playing, #beside")) under.inert = covered;
}

/**
 * Returns what a seat has won, less what it has paid.
 * @param {GameEvent[]} events
 * @param {number} seat
 */
export function netCoins(events, seat) {
  const paid = events.filter(({ event }) => event === "paid");
  return paid.reduce((sum, { payer, payee, amount }) => sum + amount * (+(payee === seat) - +(payer === seat)), 0);
}

/**
 * Says how many coins the player won or lost.
 * @param {Game} game
 * @param {number} net
 * @param {boolean} won whether the title already says that they won
 */
function ownCoins(game, net, won) {
  if (game.mode.noCoins) return el("p.own-coins.pretend", {}, say("practice.result", { coins: signed(net) }));
  const words = say(net < 0 ? "result.lost" : won ? "result.plus" : "result.won", {
    coins: say("coins", { count: Math.abs(net) }),
  });
  return net !== 0 && el("p.own-coins", {}, coin(), words);
}

/**
 * @param {Game} game
 * @param {State} state
 */
function rankedSeats(game, state) {
  return state.purses
    .map((purse, seat) => ({ seat, purse, order: seat, ...game.mat.seatStatus(state, seat) }))
    .sort((a, b) => a.order - b.order);
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {GameEvent[]} paid
 */
function standings(game, state, paid) {
  return rankedSeats(game, state).map(({ seat, label }) => {
    const [net, { you, name }] = [netCoins(paid, seat), playerAt(state, seat)];
    return el(
      `li.${you ? "own" : ""}`,
      {},
      avatar(state, seat, ["upset", "", "glad"][Math.sign(net) + 1]),
      el("bdi", {}, name),
      el(`span.net.${["loss", "", "gain"][Math.sign(net) + 1]}`, {}, signed(net)),
      label && el("span.rank", {}, label),
    );
  });
}

/**
 * Draws the folded list of payments, and the cards that each seat had left.
 * @param {Game} game
 * @param {State} state
 * @param {GameEvent[]} paid
 * @param {boolean} open
 */
function paymentDetails(game, state, paid, open) {
  const hands = state.events.find(({ event }) => event === "ended")?.hands;
  const paymentRow = (/** @type {GameEvent} */ event) => {
    const { text, reason } = paymentText(state, event);
    const about = el("span", {}, el("strong", {}, `${text}: `), `${reason} `);
    return el("li", {}, about, event.cards && game.deck.row(event.cards));
  };
  const left = rankedSeats(game, state).map(({ seat, purse }) =>
    el(
      "li",
      {},
      el("strong", {}, playerAt(state, seat).name),
      !game.mode.noCoins && el("span.small", {}, ` ${say("coins", { count: purse })}`),
      hands[seat] && game.deck.row(hands[seat]),
    ),
  );
  const details = el(
    "details",
    { open },
    el("summary", {}, say(paid.length ? "payments" : "result.left")),
    el("ul.payments", {}, paid.map(paymentRow)),
    game.result.workings(state),
    paid.length > 0 && el("h3", {}, say("result.left")),
    el("ul.hands", {}, left),
    button(".button.open-log", {}, openLog, say("log")),
  );
  find("summary", details).addEventListener("click", () => requestAnimationFrame(() => details.scrollIntoView()));
  return details;
}
