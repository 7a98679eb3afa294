// What has just happened, seen, heard and spoken.

import { fill, find } from "../shared/dom.js";
import { say, signed } from "../shared/words.js";
import { announce, spoken } from "./log.js";
import { moment, stream } from "./motion.js";
import { seatElement, who } from "./seats.js";
import { sound } from "./sound.js";

/** @typedef {import("./types.js").State} State */

const SETTLING = ["ended", "paid"];

/**
 * @param {import("./define-game.js").Game} game
 * @param {import("./feed.js").Update} update
 * @param {import("./hand.js").Hand} hand
 * @param {Map<string, DOMRect>} from where the reader's cards were
 */
export function showUpdate(game, { state, old, news, following, dealing }, hand, from) {
  if (dealing) showDealing(state, hand);
  if (following || dealing) showNews(game, state, news, from);
  else if (old) announce(...news.filter(({ event }) => SETTLING.includes(event)).map((it) => spoken(game, state, it)));
}

/**
 * @param {State} state
 * @param {import("./hand.js").Hand} hand
 */
function showDealing(state, hand) {
  const centre = find("#centre");
  fill(find("#moments"));
  sound("deal");
  hand.dealFrom(centre.getBoundingClientRect());
  for (const seat of state.purses.keys()) {
    if (seat !== state.seat) stream("backs", centre, seatElement(seat), 7, seat * 30);
  }
  const { previous } = state;
  const coins = previous?.coins[state.seat];
  const notes = [
    previous?.void === false && typeof coins === "number" && say("played_out", { coins: signed(coins) }),
    ...(previous?.refilled ?? []).map((seat) => say("refilled", who(state, seat))),
  ].filter((note) => note !== false);
  for (const note of notes) moment(note, "note");
  announce(...notes, say("dealt"));
}

/**
 * @param {import("./define-game.js").Game} game
 * @param {State} state
 * @param {import("./types.js").GameEvent[]} news
 * @param {Map<string, DOMRect>} from where the reader's cards were
 */
function showNews(game, state, news, from) {
  announce(...news.map((event) => spoken(game, state, event)));
  for (const event of news) {
    if (event.event === "paid") {
      stream("coins", seatElement(event.payer), seatElement(event.payee), Math.min(8, 2 + event.amount / 10), 450);
    }
    game.events.animate(state, event, from);
  }
  if (news.some(({ event }) => event === "paid")) sound("coins");
}
