// Draws the time that is left for a turn or an offer, as a ring around a face.

import { el, find, findAll } from "../shared/dom.js";
import { drawing } from "../shared/drawings.js";
import { say } from "../shared/i18n.js";

/** @typedef {import("../table/types.js").State} State */

const RING = "M50 5a45 45 0 0 1 0 90 45 45 0 0 1 0-90";
const [PLENTY, LITTLE] = ["#37c46b", "#ff4b33"];

/** Counts down the time that the table last sent. Where no face is on show, it is a bar under the mat. */
export class TurnClock {
  /** @type {import("../shared/protocol.js").TimeLeft | null} */
  time = null;
  #startedAt = 0;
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
    for (const ring of document.querySelectorAll(".clock-ring")) ring.remove();
    this.#bar.hidden = !this.isRunning(state);
    if (this.#bar.hidden) return;
    const seats = findAll(state.sealed ? `.seat[data-seat="${state.seat}"]` : ".seat.active");
    const withFaces = seats.filter((seat) => find(".avatar", seat).offsetWidth > 0);
    this.#bar.classList.toggle("unseen", withFaces.length > 0);
    this.#countDown(find("span", this.#bar), [{ scale: "1 1" }, { scale: "0 1" }]);
    for (const seat of withFaces) {
      const ring = seat.appendChild(drawing("clock-ring", { d: RING }, { d: RING, pathLength: "100" }));
      this.#countDown(ring.children[1], [
        { strokeDashoffset: 0, stroke: PLENTY },
        { stroke: PLENTY, offset: 0.55 },
        { stroke: LITTLE, offset: 0.75 },
        { strokeDashoffset: -100, stroke: LITTLE },
      ]);
    }
  }

  /**
   * Animates an element over the time left. This is information, so it runs with reduced motion too.
   * @param {Element} element
   * @param {Keyframe[]} frames
   */
  #countDown(element, frames) {
    for (const earlier of element.getAnimations()) earlier.cancel();
    const duration = Math.max(0, (this.time?.seconds ?? 0) * 1000);
    element.animate(frames, { duration, fill: "forwards" }).currentTime = performance.now() - this.#startedAt;
  }
}
