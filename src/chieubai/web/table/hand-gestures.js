// Recognises taps, sweeps and drags on the hand, by finger or mouse. No gesture ever plays a card.

import { listen } from "../shared/screen-lifetime.js";

const HOLD_MS = 400;
const SLOP = 10;

/**
 * Calls the hand's handlers for the gestures made in an area. A press that is held and then moved is a drag. Where
 * there is no `sweep`, it needn't be held.
 * @param {HTMLElement} area
 * @param {object} hand
 * @param {(card: HTMLElement) => void} hand.tap
 * @param {(from: HTMLElement, to: HTMLElement) => void} [hand.sweep]
 * @param {(card: HTMLElement, x: number, y: number) => void} hand.drag
 * @param {(card: HTMLElement) => void} hand.release
 */
export function watchGestures(area, hand) {
  /** @type {{card: HTMLElement, x: number, y: number, kind: "tap" | "held" | "slid" | "sweep" | "drag"} | null} */
  let press = null;
  let timer = 0;
  let clickDue = false;

  /** @type {(target: EventTarget | null) => HTMLElement | null} */
  const cardAt = (target) =>
    target instanceof Element && area.contains(target) ? target.closest("button[data-card]") : null;

  area.addEventListener("pointerdown", (event) => {
    const card = cardAt(event.target);
    if (!card || !event.isPrimary || event.button) return;
    const mine = { card, x: event.clientX, y: event.clientY, kind: /** @type {const} */ ("tap") };
    press = mine;
    timer = setTimeout(() => {
      if (press !== mine || press.kind !== "tap") return;
      press = { ...mine, kind: "held" };
      card.classList.add("dragged");
    }, HOLD_MS);
  });

  listen(window, "pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
    if (!press || !isPrimary) return;
    const moved = Math.hypot(x - press.x, y - press.y) > SLOP;
    if (moved && press.kind === "held") press.kind = "drag";
    if (moved && press.kind === "tap") press.kind = hand.sweep ? "slid" : "drag";
    if (press.kind === "drag") return hand.drag(press.card, x, y);
    const under = cardAt(document.elementFromPoint(x, y));
    if (press.kind === "slid" && under && under !== press.card && Math.abs(x - press.x) > SLOP * 2)
      press.kind = "sweep";
    if (press.kind === "sweep" && under) hand.sweep?.(press.card, under);
  });

  /** @param {PointerEvent} event */
  function end(event) {
    if (!press || !event.isPrimary) return;
    const { card, kind } = press;
    press = null;
    clearTimeout(timer);
    card.classList.remove("dragged");
    hand.release(card);
    if (event.type === "pointerup" && kind !== "sweep" && kind !== "drag") hand.tap(card);
    clickDue = true;
    timer = setTimeout(() => {
      clickDue = false;
    }, HOLD_MS);
  }
  listen(window, "pointerup", end);
  listen(window, "pointercancel", end);

  // Keys and screen readers click without a press. The click that follows a press has been answered already.
  area.addEventListener("click", (event) => {
    const card = cardAt(event.target);
    if (card && !(clickDue && event.detail)) hand.tap(card);
    clickDue = false;
  });
  area.addEventListener("contextmenu", (event) => event.preventDefault());
}
