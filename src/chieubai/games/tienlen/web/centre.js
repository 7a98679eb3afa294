// The middle of the mat, and what each event looks and sounds like there.

import { button, el, fill, find, findAll, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/words.js";
import { arrive, celebrate, flash, moment, shake } from "../../web/table/motion.js";
import { react, seatElement, who } from "../../web/table/seats.js";
import { sound } from "../../web/table/sound.js";
import { deck } from "./cards.js";
import { drawTracker, openTracker } from "./tracker.js";
import { setName, tell } from "./words.js";

/** @typedef {import("./types.js").State} State */

export function setUp() {
  fill(find("#centre"), el("div.pile"), el("p.caption"));
  find("#open-log").after(button(".corner", { id: "open-tracker", "data-say": "tracker" }, openTracker));
}

/** @param {State} state */
export function drawCentre(state) {
  const [pile, caption] = [find("#centre .pile"), find("#centre .caption")];
  drawTracker(state);
  const { table, turn } = state.scene;
  const last = state.events.findLastIndex(({ event }) => event === "played" || event === "instant_win");
  const lead = state.events.findLastIndex(({ event }, index) => event === "leads" && index < last);
  const shown = state.events.slice(lead + 1, last + 1).filter(({ event }) => event === "played" || lead < 0);
  const showing = `${state.deal} ${last}`;
  if (pile.dataset.showing !== showing) {
    pile.dataset.showing = showing;
    pile.classList.remove("cleared");
    fill(
      pile,
      shown.slice(-2).map((event) => set(event.cards, event !== shown.at(-1))),
    );
    pile.getAnimations(); // restarts the sweep, when one set both ends a round and follows the end of another
  }
  pile.classList.toggle("cleared", !table && !state.over);
  caption.hidden = !table && turn === null;
  if (table) caption.textContent = `${who(state, table.seat).name}: ${setName(table)}`;
  else if (turn !== null) caption.textContent = say("event.leads", who(state, turn));
}

/**
 * @param {string} cards
 * @param {boolean} beaten
 */
export function set(cards, beaten) {
  return el(`div.set.${beaten ? "beaten" : ""}`, { "--count": split(cards).length }, split(cards).map(deck.face));
}

/** @type {import("../../web/table/define-game.js").Game["events"]["animate"]} */
export function show(state, event, from) {
  const mine = event.seat === state.seat;
  if (event.event === "played" || event.event === "instant_win") {
    const seat = seatElement(event.seat).getBoundingClientRect();
    for (const [index, face] of findAll("#centre .set:last-child .card").entries()) {
      const held = mine ? from.get(split(event.cards)[index]) : undefined;
      arrive(face, held ?? seat, { delay: index * 18, scale: held ? 1 : 0.45, appear: !held });
    }
  }
  switch (event.event) {
    case "played":
      return sound("card");
    case "passed":
      // The last pass of a round is gone from the state as soon as it is made.
      flash(el("span.bubble", {}, say("mark.passed")), seatElement(event.seat), 800);
      return sound("knock");
    case "paid":
      if (event.reason !== "cut") return;
      moment(say("moment.cut", who(state, event.payee)), "loud");
      shake(find("#mat"), 260);
      react(state, event.payee, "gloats");
      react(state, event.payer, "stung");
      return sound("gong");
    case "went_out":
      moment(tell(state, event).text);
      if (mine && event.place === 1) celebrate();
      if (event.place === 1) react(state, event.seat, "wins");
      return sound(mine && event.place === 1 ? "win" : "placed");
    case "frozen":
    case "ended_on_twos":
      moment(tell(state, event).text, "cold");
      react(state, event.seat, "chilled");
      return sound("chill");
    case "instant_win":
      moment(tell(state, event).text, "loud");
      celebrate();
      react(state, event.seat, "wins");
      return sound("firecrackers");
  }
}
