// Draws the showdown over the mat: everyone's rows, turned up one at a time, with the chi that they win.

import { el, fill, fillIfChanged, find, findAll, split } from "../../web/shared/dom.js";
import { capitalise, say, signed } from "../../web/shared/i18n.js";
import { animate, celebrate, shake, showBanner } from "../../web/table/animations.js";
import { avatar, playerAt } from "../../web/table/seats.js";
import { playSound } from "../../web/table/sound.js";
import { deck, inRows, ROWS } from "./cards.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("../../web/table/types.js").GameEvent} GameEvent */

/** Adds the count of who is ready, and the showdown's empty frame, to the mat. */
export function setUp() {
  fill(find("#centre"), el("p.caption"));
  find("#ring").after(el("div", { id: "showdown" }));
}

/**
 * Draws how many are ready while hands are being set, and after that the showdown so far.
 * @param {State} state
 */
export function drawMat(state) {
  const seats = [...state.purses.keys()];
  const caption = find("#centre .caption");
  caption.hidden = !state.ready;
  caption.textContent = say("ready_count", { count: state.ready?.length ?? 0, seats: seats.length });
  document.body.classList.toggle("in-showdown", !state.sealed);
  const ownLast = seats.map((step) => (Math.max(state.seat, 0) + 1 + step) % seats.length);
  fillIfChanged(find("#showdown"), [state.deal, state.turn, state.seat, state.names], () =>
    state.sealed ? [] : ownLast.map((seat) => shownHand(state, seat)),
  );
}

/**
 * Returns the chi that an event wins for a seat, or loses if negative.
 * @param {GameEvent} event
 * @param {number} seat
 */
function chiFor(event, seat) {
  if (event.event === "instant_win") {
    const all = event.chi.reduce((/** @type {number} */ sum, /** @type {number} */ chi) => sum + chi);
    return event.seat === seat ? all : -event.chi[seat];
  }
  return (event.chi ?? 0) * (Number(event.seat === seat) - Number(event.other === seat));
}

/**
 * Draws a signed number of chi.
 * @param {number} chi
 */
export function chiElement(chi) {
  return el(`b.chi.${["loss", "", "gain"][Math.sign(chi) + 1]}`, {}, signed(chi));
}

/**
 * Draws one seat's name, its chi so far, and its rows.
 * @param {State} state
 * @param {number} seat
 */
function shownHand(state, seat) {
  const { name, you } = playerAt(state, seat);
  const own = state.events.filter((event) => event.seat === seat);
  const [claim, foul] = ["instant_win", "foul"].map((kind) => own.find(({ event }) => event === kind));
  const total = state.events.reduce((sum, event) => sum + chiFor(event, seat), 0);
  const rows = inRows(split(claim?.cards ?? "")).map((claimed, row) => {
    const shown = own.find((event) => event.row === ROWS[row]);
    const about = claim
      ? row === 0 && capitalise(say(`instant.${claim.way}`))
      : shown && say(foul ? "mark.foul" : `row_kind.${shown.kind}`);
    return el(
      "div.shown-row",
      { "data-row": ROWS[row] },
      rowOfCards(shown ? split(shown.cards) : claimed, row ? 5 : 3),
      el("p", {}, el("span", {}, about), shown && chiElement(shown.chi)),
    );
  });
  const heading = el("h3", {}, avatar(state, seat), el("bdi.name", {}, name), chiElement(total));
  return el(`section.shown-hand.${you ? "own" : ""}.${foul ? "foul" : ""}`, { "data-seat": seat }, heading, rows);
}

/**
 * Draws a row's cards, or so many backs if it isn't turned up yet.
 * @param {string[]} cards
 * @param {number} size
 */
function rowOfCards(cards, size) {
  if (cards.length)
    return el("div.set", { role: "img", "aria-label": cards.map(deck.name).join(", ") }, cards.map(deck.face));
  return el(
    "div.set",
    {},
    Array.from({ length: size }, () => el("span.card.playing-card.face-down")),
  );
}

/**
 * Describes an event for the log.
 * @type {import("../../web/table/define-game.js").Game["events"]["describe"]}
 */
export function describeEvent(state, event) {
  if (event.event === "showdown") return { text: say("event.showdown"), tone: "heading" };
  const player = playerAt(state, event.seat);
  switch (event.event) {
    case "row":
      return {
        text: say("event.row", { name: player.name, row: say(`row.${event.row}`), chi: signed(event.chi) }),
        cards: event.cards,
      };
    case "instant_win":
      return {
        text: say("event.instant_win", { ...player, way: say(`instant.${event.way}`) }),
        cards: event.cards,
        tone: "loud",
      };
    case "swept": {
      const other = playerAt(state, event.other);
      return {
        text: say(other.you ? "event.swept_you" : "event.swept", { ...player, other: other.name, chi: event.chi }),
        tone: "loud",
      };
    }
    case "aces":
      return { text: say("event.aces", { name: player.name, count: event.count, chi: signed(event.chi) }) };
    default:
      return { text: say(`event.${event.event}`, player), tone: "loud" };
  }
}

/**
 * Plays an event's motion and sound.
 * @type {import("../../web/table/define-game.js").Game["events"]["animate"]}
 */
export function animateEvent(state, event) {
  const hand = `.shown-hand[data-seat="${event.seat}"]`;
  switch (event.event) {
    case "row":
      for (const [at, card] of findAll(`${hand} [data-row="${event.row}"] .card`).entries()) {
        animate(card, [{ transform: "rotateY(90deg)" }, {}], { duration: 220, delay: at * 50 });
      }
      for (const chi of findAll(`${hand} :is(h3, [data-row="${event.row}"]) .chi`)) {
        animate(chi, [{ opacity: 0, scale: 2 }, {}], { duration: 260, delay: 450 });
      }
      return playSound("card");
    case "instant_win":
      showBanner(describeEvent(state, event).text, "loud");
      return playSound("firecrackers");
    case "foul":
      showBanner(describeEvent(state, event).text, "cold");
      return playSound("chill");
    case "swept":
      return showSweeps(state, event);
    case "ended":
      if (state.winner !== state.seat) return;
      celebrate();
      return playSound("win");
  }
}

/**
 * Shows one banner for all of a seat's sweeps, at the first of them.
 * @param {State} state
 * @param {GameEvent} event
 */
function showSweeps(state, event) {
  const sweeps = state.events.filter((it) => it.event === "swept" && it.seat === event.seat);
  if (event !== sweeps[0]) return;
  const others = sweeps
    .map(({ other }) => (other === state.seat ? say("swept.you") : playerAt(state, other).name))
    .join(", ");
  showBanner(
    say(event.sweeps_all ? "moment.sweeps_all" : "moment.sweeps", { ...playerAt(state, event.seat), others }),
    event.sweeps_all ? "loud" : "",
  );
  shake(find("#mat"), 200);
  playSound("gong");
}
