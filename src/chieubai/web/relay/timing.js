// Measures elapsed time, runs regular checks, and limits rates.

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

/** A token bucket for each key. The keys must come from a small set, since none is ever forgotten. */
export class RateLimit {
  /** @type {Map<unknown, {tokens: number, at: number}>} */
  #buckets = new Map();
  #perSecond;
  #burst;

  /**
   * @param {number} perSecond
   * @param {number} burst
   */
  constructor(perSecond, burst) {
    this.#perSecond = perSecond;
    this.#burst = burst;
  }

  /**
   * Counts one event, and returns whether it is within the limit.
   * @param {unknown} [key]
   */
  allows(key) {
    const { tokens, at } = this.#buckets.get(key) ?? { tokens: this.#burst, at: Date.now() };
    const refilled = Math.min(this.#burst, tokens + (since(at) * this.#perSecond) / 1000);
    const allowed = refilled >= 1;
    this.#buckets.set(key, { tokens: refilled - Number(allowed), at: Date.now() });
    return allowed;
  }
}
