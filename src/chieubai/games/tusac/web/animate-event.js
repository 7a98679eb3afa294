// Animates Tứ Sắc's events.

import { el, find, findAll } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { celebrate, flyBetween, shake, showBanner, showBriefly, slideFrom } from "../../web/table/animations.js";
import { playerAt, react, seatElement } from "../../web/table/seats.js";
import { playSound } from "../../web/table/sound.js";
import { speak } from "../../web/table/speech.js";
import { describeEvent, outbidText } from "./event-text.js";
import { prefs } from "./prefs.js";

/** @typedef {import("./types.js").State} State */

const CALL_MS = 1300;

/**
 * Plays an event's motion and sound.
 * @type {import("../../web/table/define-game.js").Game["events"]["animate"]}
 */
export function animateEvent(state, event, from) {
  const mine = event.seat === state.seat;
  const [face, stock] = [document.querySelector("#offer"), find(".stock")];
  switch (event.event) {
    case "discarded": {
      const start = (mine && from.get(event.cards)) || seatElement(event.seat).getBoundingClientRect();
      if (face) slideFrom(face, start, { scale: mine ? 1 : 0.5, appear: !mine });
      return playSound("card");
    }
    case "turned":
      if (face) slideFrom(face, stock.getBoundingClientRect(), { appear: true });
      showBriefly(el("span.bubble", {}, say("mark.turns")), seatElement(event.seat), 800);
      return playSound("card");
    case "passed_on": {
      const before = (event.seat + state.purses.length - 1) % state.purses.length;
      return face ? slideFrom(face, find(`[data-door="${before}"]`).getBoundingClientRect()) : undefined;
    }
    case "drew":
      if (!mine) flyBetween("backs", stock, seatElement(event.seat), 1);
      for (const card of findAll("#hand .marked .card")) slideFrom(card, stock.getBoundingClientRect());
      return playSound("lift");
    case "took":
      return animateTake(state, event);
    case "outbid":
      return showBanner(outbidText(state, event), "note");
    case "quan":
      call("quan", event.seat);
      showBanner(describeEvent(state, event).text);
      return playSound("placed");
    case "went_out":
      call("out", event.seat);
      showBanner(describeEvent(state, event).text, event.stands ? "loud" : "cold");
      if (mine && event.stands) celebrate();
      react(state, event.seat, event.stands ? "wins" : "stung");
      return playSound(!event.stands ? "chill" : event.doubled ? "firecrackers" : mine ? "win" : "placed");
  }
}

/**
 * @param {State} state
 * @param {import("../../web/table/types.js").GameEvent} event
 */
function animateTake(state, { seat, kind }) {
  for (const group of findAll(`[data-laid="${seat}"] .group:last-child`)) {
    slideFrom(group, find(".stock").getBoundingClientRect(), { scale: 1.8, duration: 450 });
  }
  call(kind === "khui" ? "khui" : "take", seat);
  if (kind !== "khui") return playSound("card");
  react(state, seat, "gloats");
  showBanner(say("moment.khui", playerAt(state, seat)), "loud");
  shake(find("#mat"), 260);
  playSound("gong");
}

/**
 * Shows and speaks what a player calls out. The calls are Vietnamese in either language.
 * @param {"take" | "khui" | "quan" | "out"} name
 * @param {number} seat
 */
function call(name, seat) {
  showBriefly(el("span.bubble.call", { lang: "vi" }, say(`call.${name}`)), seatElement(seat), CALL_MS);
  if (prefs.calls) speak(say(`call.${name}`), seat);
}
