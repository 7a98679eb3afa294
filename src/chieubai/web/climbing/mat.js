// Draws the middle of a climbing game's mat, and animates each event there.

import { CardTracker } from "../cards/card-tracker.js";
import { button, el, fill, find, findAll, split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { celebrate, shake, showBanner, showBriefly, slideFrom } from "../table/animations.js";
import { playerAt, react, seatElement } from "../table/seats.js";
import { playSound } from "../table/sound.js";
import { deck } from "./deck.js";
import { describeEvent, setName } from "./event-text.js";

/** @typedef {import("./types.js").State} State */

export const tracker = new CardTracker(deck, "2AKQJT9876543", ({ events }) =>
  events.filter(({ event }) => event === "played").flatMap(({ cards }) => split(cards)),
);

/** Adds the pile, its caption and the tracker's button to the mat. */
export function setUp() {
  tracker.clear();
  fill(find("#centre"), el("div.pile"), el("p.caption"));
  find("#open-log").after(button(".corner", { id: "open-tracker", "data-say": "tracker" }, tracker.open));
}

/**
 * Draws the set to beat on top of the one that it beat, and says whose it is.
 * @param {State} state
 */
export function drawCentre(state) {
  const [pile, caption] = [find("#centre .pile"), find("#centre .caption")];
  tracker.draw(state);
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
      shown.slice(-2).map((event) => setElement(event.cards, event !== shown.at(-1))),
    );
    pile.getAnimations(); // restarts the sweep, when one set both ends a round and follows the end of another
  }
  pile.classList.toggle("cleared", !table && !state.over);
  caption.hidden = !table && turn === null;
  if (table) caption.textContent = `${playerAt(state, table.seat).name}: ${setName(table)}`;
  else if (turn !== null) caption.textContent = say("event.leads", playerAt(state, turn));
}

/**
 * Draws a set's cards side by side.
 * @param {string} cards
 * @param {boolean} beaten
 */
export function setElement(cards, beaten) {
  return el(`div.set.${beaten ? "beaten" : ""}`, { "--count": split(cards).length }, split(cards).map(deck.face));
}

/**
 * Plays an event's motion and sound.
 * @type {import("../table/define-game.js").Game["events"]["animate"]}
 */
export function animateEvent(state, event, from) {
  const mine = event.seat === state.seat;
  if (event.event === "played" || event.event === "instant_win") {
    const seat = seatElement(event.seat).getBoundingClientRect();
    for (const [index, face] of findAll("#centre .set:last-child .card").entries()) {
      const held = mine ? from.get(split(event.cards)[index]) : undefined;
      slideFrom(face, held ?? seat, { delay: index * 18, scale: held ? 1 : 0.45, appear: !held });
    }
  }
  switch (event.event) {
    case "played":
      return playSound("card");
    case "passed":
      // The last pass of a round is gone from the state as soon as it is made.
      showBriefly(el("span.bubble", {}, say("mark.passed")), seatElement(event.seat), 800);
      return playSound("knock");
    case "went_out":
      showBanner(describeEvent(state, event).text);
      if (mine && event.place === 1) celebrate();
      if (event.place === 1) react(state, event.seat, "wins");
      return playSound(mine && event.place === 1 ? "win" : "placed");
    case "frozen":
    case "ended_on_twos":
      showBanner(describeEvent(state, event).text, "cold");
      react(state, event.seat, "chilled");
      return playSound("chill");
    case "instant_win":
      showBanner(describeEvent(state, event).text, "loud");
      celebrate();
      react(state, event.seat, "wins");
      return playSound("firecrackers");
  }
}

/**
 * Marks a costly blow, such as a cut, with a banner, a shake of the mat and a gong.
 * @param {State} state
 * @param {string} key of the banner's words, which name the winner
 * @param {number} winner
 * @param {number} loser
 */
export function showBlow(state, key, winner, loser) {
  showBanner(say(key, playerAt(state, winner)), "loud");
  shake(find("#mat"), 260);
  react(state, winner, "gloats");
  react(state, loser, "stung");
  playSound("gong");
}
