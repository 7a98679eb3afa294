// Animates, sounds and announces what has just happened at the table.

import { fill, find } from "../shared/dom.js";
import { say, signed } from "../shared/i18n.js";
import { flyBetween, showBanner } from "./animations.js";
import { announce } from "./announcer.js";
import { spokenEvent } from "./event-log.js";
import { playerAt, seatElement } from "./seats.js";
import { playSound } from "./sound.js";

/** @typedef {import("./types.js").State} State */

const SETTLING = ["ended", "paid"];

/**
 * Plays an update's events if the player saw the step before it. After a gap, it only announces the payments and the
 * end.
 * @param {import("./define-game.js").Game} game
 * @param {import("./table-connection.js").Update} update
 * @param {import("./types.js").HandView} hand
 * @param {Map<string, DOMRect>} from where the player's cards were
 */
export function animateUpdate(game, { state, old, newEvents, following, dealing }, hand, from) {
  if (dealing) animateDealing(state, hand);
  if (following || dealing) animateEvents(game, state, newEvents, from);
  else if (old)
    announce(...newEvents.filter(({ event }) => SETTLING.includes(event)).map((it) => spokenEvent(game, state, it)));
}

/**
 * @param {State} state
 * @param {import("./types.js").HandView} hand
 */
function animateDealing(state, hand) {
  const centre = find("#centre");
  fill(find("#moments"));
  playSound("deal");
  hand.dealFrom(centre.getBoundingClientRect());
  for (const seat of state.purses.keys()) {
    if (seat !== state.seat) flyBetween("backs", centre, seatElement(seat), 7, seat * 30);
  }
  const { previous } = state;
  const coins = previous?.coins[state.seat];
  const notes = [
    previous?.void === false && typeof coins === "number" && say("played_out", { coins: signed(coins) }),
    ...(previous?.refilled ?? []).map((seat) => say("refilled", playerAt(state, seat))),
  ].filter((note) => note !== false);
  for (const note of notes) showBanner(note, "note");
  announce(...notes, say("dealt"));
}

/**
 * @param {import("./define-game.js").Game} game
 * @param {State} state
 * @param {import("./types.js").GameEvent[]} newEvents
 * @param {Map<string, DOMRect>} from where the player's cards were
 */
function animateEvents(game, state, newEvents, from) {
  announce(...newEvents.map((event) => spokenEvent(game, state, event)));
  for (const event of newEvents) {
    if (event.event === "paid") {
      flyBetween("coins", seatElement(event.payer), seatElement(event.payee), Math.min(8, 2 + event.amount / 10), 450);
    }
    game.events.animate(state, event, from);
  }
  if (newEvents.some(({ event }) => event === "paid")) playSound("coins");
}
