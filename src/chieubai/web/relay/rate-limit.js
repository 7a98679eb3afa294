// Limits how often something may happen.

import { since } from "./timing.js";

const MAX_KEYS = 2000;

/** A token bucket for each key. When there are too many keys, the oldest is forgotten. */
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
    if (this.#buckets.size > MAX_KEYS) this.#buckets.delete(this.#buckets.keys().next().value);
    return allowed;
  }
}
