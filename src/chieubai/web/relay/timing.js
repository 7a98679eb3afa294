// Measures elapsed time and runs regular checks, on a phone that may sleep.

import { onLeave } from "../shared/screen-lifetime.js";

const CHECK_MS = 250;
/** A page whose timers have stood still for this long has been suspended. */
const SUSPENDED_MS = 4000;

/**
 * Returns the milliseconds since a `Date.now()`. That clock goes on while a phone sleeps. If it has been set back, the
 * jump counts as time gone by, so that nothing waits for it.
 * @param {number} then
 */
export function since(then) {
  return Math.abs(Date.now() - then);
}

/**
 * Calls a function four times a second, until the screen is left or the returned function is called.
 * @param {(woke: boolean) => void} check is told whether the page has been suspended since the last call
 */
export function checkRegularly(check) {
  let checkedAt = Date.now();
  const timer = setInterval(() => {
    const woke = since(checkedAt) > SUSPENDED_MS;
    checkedAt = Date.now();
    check(woke);
  }, CHECK_MS);
  const stop = () => clearInterval(timer);
  onLeave(stop);
  return stop;
}
