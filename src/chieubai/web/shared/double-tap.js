// Keeps the second half of a double tap, or of a double Enter, from pressing whatever the first half made appear.

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;
const CONTROLS = "button, a, summary, label, input, select, textarea";

/** @typedef {{x: number, y: number, timeStamp: number}} Tap */

/** @type {Tap & {control?: Element | null, described?: string}} the last tap that was let through */
let lastTap = { x: 0, y: 0, timeStamp: -DOUBLE_TAP_MS };
/** @type {typeof lastTap | null} the first half, while a finger is down for the second */
let firstTap = null;
/** @type {{timeStamp: number, control: Element, described: string} | null} */
let lastEnter = null;

/**
 * Returns whether a tap comes so soon after another, and so near it, that the two are a double tap.
 * @param {Tap} tap
 * @param {Tap} before
 */
export function isDoubleTap({ x, y, timeStamp }, before, within = DOUBLE_TAP_MS) {
  return timeStamp - before.timeStamp < within && Math.hypot(x - before.x, y - before.y) < SAME_SPOT_PX;
}

/**
 * Describes a control, so that one which has only been redrawn is known again.
 * @param {Element | null | undefined} control
 */
function describe(control) {
  return control ? `${control.tagName} ${control.id || control.getAttribute("aria-label") || control.textContent}` : "";
}

/** @param {typeof lastTap} tap */
function controlHasGone({ x, y, control, described }) {
  const now = document.elementFromPoint(x, y)?.closest(CONTROLS);
  return now !== control && describe(now) !== described;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  lastEnter = null;
  firstTap = isDoubleTap(event, lastTap) ? lastTap : null;
  if (firstTap && controlHasGone(firstTap)) return swallow(event);
  const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  // Its time is set by its click, so that a drag is no first half.
  lastTap = { x: event.x, y: event.y, timeStamp: -DOUBLE_TAP_MS, control, described: describe(control) };
}

/** @param {MouseEvent} click */
function onClick(click) {
  const before = firstTap;
  firstTap = null;
  if (!click.detail) return; // made by the keyboard or a script
  // The screen may also change while the finger is down.
  if (before && controlHasGone(before)) return swallow(click);
  lastTap.timeStamp = click.timeStamp;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const [{ key, timeStamp, target, repeat }, before] = [event, lastEnter];
  if (key !== "Enter" || !(target instanceof Element)) return forgetEnter();
  const soon = before && (repeat || timeStamp - before.timeStamp < DOUBLE_TAP_MS);
  if (soon && target !== before.control && describe(target) !== before.described) return swallow(event);
  lastEnter = { timeStamp, control: target, described: describe(target) };
}

function forgetEnter() {
  lastEnter = null;
}

addEventListener("pointerdown", onPointerDown, true);
addEventListener("click", onClick, true);
addEventListener("keydown", onKeyDown, true);
addEventListener("input", forgetEnter, true);
