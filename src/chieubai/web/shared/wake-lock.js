// Keeps the device's screen from sleeping during a deal.

import { later, listen, onLeave } from "./screen-lifetime.js";

/** Holds the browser's wake lock, where there is one. It lets go once a deal has stood still for `idleMs`. */
export class WakeLock {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #lock = null;
  #wanted = false;
  #progress = "";
  #timer = 0;

  #idleMs;

  constructor(idleMs = 5 * 60_000) {
    this.#idleMs = idleMs;
    listen(document, "visibilitychange", () => this.#set(this.#wanted)); // hiding the page drops it
    onLeave(() => this.#set(false));
  }

  /**
   * Takes or releases the lock. The idle time starts again whenever `progress` changes.
   * @param {boolean} playing
   * @param {string} progress
   */
  hold(playing, progress) {
    if (playing && progress === this.#progress) return;
    this.#progress = progress;
    clearTimeout(this.#timer);
    this.#timer = later(() => this.#set(false), this.#idleMs);
    this.#set(playing);
  }

  /** @param {boolean} wanted */
  #set(wanted) {
    this.#wanted = wanted;
    if (wanted && !document.hidden) {
      this.#lock ??= navigator.wakeLock?.request().catch(() => null) ?? null;
      return;
    }
    this.#lock?.then((lock) => lock?.release());
    this.#lock = null;
  }
}
