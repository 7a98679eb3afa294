// Animates cards, coins and banners. The page is already drawn as it will end up, so any of this can be skipped.

import { el, find } from "../shared/dom.js";
import { coin, flower } from "../shared/drawings.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2,.8,.25,1)";

/**
 * Starts an animation, unless the page is hidden or the player prefers reduced motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, frames, options) {
  if (reduced.matches || document.hidden) return null;
  return element.animate(frames, { easing: EASE, fill: "backwards", ...options });
}

/** @param {DOMRect} box */
function middle(box) {
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/**
 * Slides an element to where it is, from somewhere else.
 * @param {Element} element
 * @param {DOMRect} from
 * @param {{delay?: number, duration?: number, scale?: number, appear?: boolean}} options
 */
export function slideFrom(element, from, { delay = 0, duration = 340, scale = 1, appear = false } = {}) {
  const [[x, y], [toX, toY]] = [middle(from), middle(element.getBoundingClientRect())];
  const start = { transform: `translate(${x - toX}px, ${y - toY}px) scale(${scale})`, opacity: appear ? 0 : 1 };
  animate(element, [start, { opacity: 1, offset: 0.2 }, { transform: "none" }], { delay, duration });
}

/**
 * Flies a temporary element across the table, and then removes it.
 * @param {HTMLElement} thing
 * @param {number[]} from
 * @param {number[]} to
 * @param {KeyframeAnimationOptions} options
 */
function fly(thing, from, to, options) {
  const at = (/** @type {number[]} */ [x, y], turn = 0) =>
    `translate(calc(${x}px - 50%), calc(${y}px - 50%)) rotate(${turn}deg)`;
  const frames = [
    { transform: at(from), opacity: 0 },
    { opacity: 1, offset: 0.1 },
    { opacity: 1, offset: 0.9 },
    { transform: at(to, 180), opacity: 0 },
  ];
  const flight = animate(document.body.appendChild(thing), frames, { easing: "ease-in-out", ...options });
  if (flight) flight.onfinish = () => thing.remove();
  else thing.remove();
}

/**
 * Flies several coins or card backs from one element to another.
 * @param {"coins" | "backs"} what
 * @param {Element} from
 * @param {Element} to
 * @param {number} count
 * @param {number} delay
 */
export function flyBetween(what, from, to, count, delay = 0) {
  const [start, end] = [from, to].map((element) => middle(element.getBoundingClientRect()));
  for (let index = 0; index < count; index++) {
    const thing = what === "coins" ? el("span.flying", {}, coin()) : el("span.flying.back");
    fly(thing, start, end, { delay: delay + index * 90, duration: what === "coins" ? 650 : 320 });
  }
}

/** Drops blossom over the table. */
export function celebrate() {
  for (let index = 0; index < 28; index++) {
    const x = Math.random() * innerWidth;
    const to = [x + (Math.random() - 0.5) * 160, innerHeight * (0.5 + Math.random() * 0.4)];
    const petal = el("span.flying.petal", {}, flower(1 + (index % 2)));
    fly(petal, [x, -20], to, { delay: Math.random() * 500, duration: 1400, easing: "ease-in" });
  }
}

/**
 * Shakes an element from side to side.
 * @param {Element} element
 * @param {number} delay
 */
export function shake(element, delay = 0) {
  const frames = [0, -6, 6, -4, 3, 0].map((x) => ({ transform: `translate(${x}px, ${Math.abs(x) / 2}px)` }));
  animate(element, frames, { duration: 320, delay, easing: "linear" });
}

/**
 * Shows an element for a while. With reduced motion it still shows, without moving.
 * @param {HTMLElement} element
 * @param {Element} parent
 * @param {number} ms
 */
export function showBriefly(element, parent, ms) {
  parent.append(element);
  animate(element, [{ opacity: 0, scale: 1.5 }, {}], { duration: 220 });
  setTimeout(() => element.remove(), ms);
}

/**
 * Shows a line of text over the mat for a moment.
 * @param {string} text
 * @param {"" | "loud" | "cold" | "note"} kind
 */
export function showBanner(text, kind = "") {
  showBriefly(el(`p.banner.${kind}`, {}, text), find("#moments"), kind === "note" ? 4000 : 1700);
}
