import { el, fill, find, findAll } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { say, signed } from "../shared/words.js";
import { openLog, payment } from "./log.js";
import { who } from "./seats.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").State} State */

/**
 * @param {Game} game
 * @param {State} state
 * @param {(() => void) | null} nextDeal null for someone who is only watching
 * @param {string} note who the next deal is waiting for
 */
export function showResult(game, state, nextDeal, note) {
  const result = find("#result");
  const takeFocus = result.hidden || result.contains(document.activeElement);
  const paid = state.events.filter(({ event }) => event === "paid");
  const [log, next] = [
    el("button.button.open-log", { type: "button" }, say("log")),
    el("button.button.main", { type: "button", "aria-describedby": "result-title" }, say("next_deal")),
  ];
  log.addEventListener("click", openLog);
  if (nextDeal) next.addEventListener("click", nextDeal);
  const review =
    gameInfo(game.name).coach &&
    el("a.button", { href: `/${game.name}/review#${state.token}.${Math.max(state.seat, 0)}` }, say("review"));
  const instead = game.afterResult?.();
  if (instead) Object.assign(next, { className: "button", textContent: instead.again });
  const net = netCoins(paid, state.seat);
  const scrolled = result.querySelector(".body")?.scrollTop ?? 0;
  fill(
    result,
    el(
      "h2",
      { id: "result-title" },
      state.winner === null ? say(paid.length ? "no_winner" : "drawn") : say("wins", who(state, state.winner)),
    ),
    game.noCoins
      ? el("p.own-coins", {}, say("practice.result", { coins: signed(net) }))
      : net !== 0 &&
          el(
            "p.own-coins",
            {},
            say(net > 0 ? "result.won" : "result.lost", { coins: say("coins", { count: Math.abs(net) }) }),
          ),
    el(
      "div.body",
      { tabindex: 0, role: "group", "aria-label": say("result") },
      game.winningHand?.(state),
      el("ol.standings", {}, standings(game, state, paid)),
      el(
        "div",
        {},
        paid.length > 0 && el("h3", {}, say("payments")),
        el(
          "ul.payments",
          {},
          paid.map((event) => paymentRow(game, state, event)),
        ),
        state.refilled.map((seat) => el("p", {}, say("refilled", who(state, seat)))),
      ),
    ),
    note && el("p.note", { role: "status" }, note),
    el(
      "footer",
      {},
      instead ? [next, instead.onward] : [log, ...(game.resultButtons?.() ?? [review]), nextDeal && next],
    ),
  );
  if (result.hidden) fill(find("#moments"));
  cover(true);
  find(".body", result).scrollTop = scrolled;
  if (takeFocus) (findAll("footer .main", result)[0] ?? (review || log)).focus();
}

export function hideResult() {
  fill(find("#result"));
  cover(false);
}

/**
 * @param {import("./types.js").GameEvent[]} paid
 * @param {number} seat
 */
function netCoins(paid, seat) {
  return paid.reduce((sum, { payer, payee, amount }) => sum + amount * (+(payee === seat) - +(payer === seat)), 0);
}

/** @param {boolean} covered */
function cover(covered) {
  find("#result").hidden = !covered;
  for (const under of findAll("#hand, #controls")) under.inert = covered;
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {import("./types.js").GameEvent[]} paid
 */
function standings(game, state, paid) {
  const hands = state.events.find(({ event }) => event === "ended")?.hands;
  const rows = state.purses.map((purse, seat) => ({ seat, purse, ...game.standing(state, seat) }));
  return rows
    .sort((a, b) => a.order - b.order)
    .map(({ seat, purse, label }) => {
      const net = netCoins(paid, seat);
      const { you, name } = who(state, seat);
      return el(
        `li.${you ? "own" : ""}`,
        {},
        el(label ? "span.place" : "span", {}, label),
        el("span", {}, el("strong", {}, name), el("span.small", {}, ` ${say("coins", { count: purse })}`)),
        el(`span.net.${["loss", "", "gain"][Math.sign(net) + 1]}`, {}, signed(net)),
        hands[seat] && game.deck.row(hands[seat]),
      );
    });
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {import("./types.js").GameEvent} event
 */
function paymentRow(game, state, event) {
  const { text, reason } = payment(state, event);
  const about = el("span", {}, el("strong", {}, `${text}: `), `${reason} `);
  return el("li", {}, about, event.cards && game.deck.row(event.cards));
}
