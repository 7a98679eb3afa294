// Draws the time that is left for a turn or an offer, as a ring around a face.

import { el, find, findAll } from "../shared/dom.js";
import { drawing } from "../shared/drawings.js";
import { say } from "../shared/i18n.js";
import { later } from "../shared/screen-lifetime.js";

/** @typedef {import("../table/types.js").State} State */

const RING = "M50 5a45 45 0 0 1 0 90 45 45 0 0 1 0-90";
/** The ring turns red when less than this share of the time is left. */
const LATE_SHARE = 1 / 3;
/** The clock ticks, since a smooth ring is repainted in every frame, which keeps a cheap phone busy all evening. */
const TICK_MS = 250;

/** Counts down the time that the table last sent. Where no face is on show, it is a bar under the mat. */
export class TurnClock {
  /** @type {import("../shared/protocol.js").TimeLeft | null} */
  time = null;
  #startedAt = 0;
  #timer = 0;
  #bar = el("div", { id: "clock", role: "timer", hidden: true }, el("span"));

  constructor() {
    find("#mat").append(this.#bar);
  }

  /** @param {import("../shared/protocol.js").TimeLeft} time */
  start(time) {
    [this.time, this.#startedAt] = [time, performance.now()];
    this.#bar.setAttribute("aria-label", say("clock.left", { count: Math.round(time.seconds) }));
  }

  /** @param {State} state */
  isRunning({ deal, turn }) {
    return this.time?.deal === deal && this.time.turn === turn;
  }

  /**
   * Puts the ring on the seats whose time is running. At an offer that is secret, so each player has it on their own.
   * @param {State} state
   */
  draw(state) {
    clearTimeout(this.#timer);
    for (const ring of document.querySelectorAll(".clock-ring")) ring.remove();
    this.#bar.hidden = !this.isRunning(state);
    if (this.#bar.hidden) return;
    const seats = findAll(state.sealed ? `.seat[data-seat="${state.seat}"]` : ".seat.active");
    const withFaces = seats.filter((seat) => find(".avatar", seat).offsetWidth > 0);
    this.#bar.classList.toggle("unseen", withFaces.length > 0);
    const rings = withFaces.map((seat) =>
      seat.appendChild(drawing("clock-ring", { d: RING }, { d: RING, pathLength: "100" })),
    );
    this.#countDown(rings.length ? rings : [this.#bar]);
  }

  /**
   * Tells the rings or the bar what share of the time is left, now and at each tick until there is none.
   * @param {(HTMLElement | SVGElement)[]} clocks
   */
  #countDown(clocks) {
    const seconds = this.time?.seconds ?? 0;
    const left = seconds > 0 ? Math.max(0, 1 - (performance.now() - this.#startedAt) / (1000 * seconds)) : 0;
    for (const clock of clocks) {
      clock.style.setProperty("--left", left.toFixed(3));
      clock.classList.toggle("late", left < LATE_SHARE);
    }
    if (left) this.#timer = later(() => this.#countDown(clocks), TICK_MS);
  }
}
