// Animates Phỏm's events.

import { el, find, findAll, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { celebrate, flyBetween, shake, showBanner, showBriefly, slideFrom } from "../../web/table/animations.js";
import { playerAt, react, seatElement } from "../../web/table/seats.js";
import { playSound } from "../../web/table/sound.js";
import { describeEvent } from "./event-text.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("../../web/table/types.js").GameEvent} GameEvent */

const CALL_MS = 1100;

/**
 * Plays an event's motion and sound.
 * @type {import("../../web/table/define-game.js").Game["events"]["animate"]}
 */
export function animateEvent(state, event, from) {
  const mine = event.seat === state.seat;
  switch (event.event) {
    case "drew":
      if (!mine) flyBetween("backs", find("#stock"), seatElement(event.seat), 1);
      for (const face of findAll(`#hand [data-card="${event.cards}"] .card`))
        slideFrom(face, find("#stock").getBoundingClientRect());
      return playSound("lift");
    case "discarded":
    case "laid":
    case "sent":
      for (const card of split(event.cards))
        slide(card, (mine && from.get(card)) || seatElement(event.seat).getBoundingClientRect());
      if (event.event !== "discarded") call(event.event, event.seat);
      return playSound("card");
    case "moved":
      return slide(event.cards, pileBox(event.seat), 380);
    case "took":
      return animateTake(state, event);
    case "mom":
      showBanner(describeEvent(state, event).text, "cold");
      react(state, event.seat, "chilled");
      return playSound("chill");
    case "went_out":
      return animateGoingOut(state, event);
    case "counted": {
      const [winner] = event.order;
      showBanner(say("wins", playerAt(state, winner)));
      react(state, winner, "wins");
      if (winner === state.seat) celebrate();
      return playSound(winner === state.seat ? "win" : "placed");
    }
  }
}

/** @param {number} seat */
function pileBox(seat) {
  return find(".pile", seatElement(seat).parentElement ?? undefined).getBoundingClientRect();
}

/**
 * Slides a card on the mat to where it lies.
 * @param {string} card
 * @param {DOMRect} from
 */
function slide(card, from, delay = 0) {
  for (const face of findAll(`#mat [data-card="${card}"] .card`)) slideFrom(face, from, { delay, duration: 380 });
}

/**
 * Shows what a player calls out. The calls are Vietnamese in either language.
 * @param {"took" | "laid" | "sent" | string} name
 * @param {number} seat
 */
function call(name, seat) {
  showBriefly(el("span.bubble", { lang: "vi" }, say(`call.${name}`)), seatElement(seat), CALL_MS);
}

/**
 * @param {State} state
 * @param {GameEvent} took
 */
function animateTake(state, { seat, cards, chot }) {
  const robbed = (seat + state.purses.length - 1) % state.purses.length;
  slide(cards, pileBox(robbed));
  call("took", seat);
  if (!chot) return playSound("knock");
  showBanner(say("moment.chot", playerAt(state, seat)), "loud");
  shake(find("#mat"), 260);
  react(state, robbed, "stung");
  playSound("gong");
}

/**
 * @param {State} state
 * @param {GameEvent} wentOut
 */
function animateGoingOut(state, wentOut) {
  showBanner(describeEvent(state, wentOut).text, "loud");
  react(state, wentOut.seat, "wins");
  if (wentOut.seat === state.seat) celebrate();
  playSound("firecrackers");
  if (wentOut.den === null) return;
  showBanner(say("moment.den", playerAt(state, wentOut.den)), "cold");
  react(state, wentOut.den, "stung");
}
