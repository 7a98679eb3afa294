// What each event looks and sounds like.

import { el, find, findAll } from "../../web/shared/dom.js";
import { say } from "../../web/shared/words.js";
import { arrive, celebrate, flash, moment, shake, stream } from "../../web/table/motion.js";
import { react, seatElement, who } from "../../web/table/seats.js";
import { sound } from "../../web/table/sound.js";
import { outbid, tell } from "./words.js";

/** @typedef {import("./types.js").State} State */

/** @type {import("../../web/table/define-game.js").Game["events"]["animate"]} */
export function show(state, event, from) {
  const mine = event.seat === state.seat;
  const [face, stock] = [document.querySelector("#offer"), find(".stock")];
  switch (event.event) {
    case "discarded": {
      const start = (mine && from.get(event.cards)) || seatElement(event.seat).getBoundingClientRect();
      if (face) arrive(face, start, { scale: mine ? 1 : 0.5, appear: !mine });
      return sound("card");
    }
    case "turned":
      if (face) arrive(face, stock.getBoundingClientRect(), { appear: true });
      flash(el("span.bubble", {}, say("mark.turns")), seatElement(event.seat), 800);
      return sound("card");
    case "passed_on": {
      const before = (event.seat + state.purses.length - 1) % state.purses.length;
      return face ? arrive(face, find(`[data-door="${before}"]`).getBoundingClientRect()) : undefined;
    }
    case "drew":
      if (!mine) stream("backs", stock, seatElement(event.seat), 1);
      for (const card of findAll("#hand .marked .card")) arrive(card, stock.getBoundingClientRect());
      return sound("lift");
    case "took":
      return showTake(state, event);
    case "outbid":
      return moment(outbid(state, event), "note");
    case "quan":
      moment(tell(state, event).text);
      return sound("placed");
    case "went_out":
      moment(tell(state, event).text, event.stands ? "loud" : "cold");
      if (mine && event.stands) celebrate();
      react(state, event.seat, event.stands ? "wins" : "stung");
      return sound(!event.stands ? "chill" : event.doubled ? "firecrackers" : mine ? "win" : "placed");
  }
}

/**
 * @param {State} state
 * @param {import("../../web/table/types.js").GameEvent} event
 */
function showTake(state, { seat, kind }) {
  for (const group of findAll(`[data-laid="${seat}"] .group:last-child`)) {
    arrive(group, find(".stock").getBoundingClientRect(), { scale: 1.8, duration: 450 });
  }
  if (kind !== "khui") {
    flash(el("span.bubble", {}, say("mark.takes")), seatElement(seat), 900);
    return sound("card");
  }
  react(state, seat, "gloats");
  moment(say("moment.khui", who(state, seat)), "loud");
  shake(find("#mat"), 260);
  sound("gong");
}
