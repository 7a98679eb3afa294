import { later, listen, onLeave } from "../shared/screen.js";

/** Keeps the screen on during a deal, where the browser can. A deal that has stood still for a while lets it sleep. */
export class ScreenLock {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #lock = null;
  #wanted = false;
  #moment = "";
  #timer = 0;

  #forgottenMs;

  constructor(forgottenMs = 5 * 60_000) {
    this.#forgottenMs = forgottenMs;
    listen(document, "visibilitychange", () => this.#set(this.#wanted)); // hiding the page drops it
    onLeave(() => this.#set(false));
  }

  /**
   * @param {boolean} playing
   * @param {string} moment it changes as the deal goes on
   */
  hold(playing, moment) {
    if (playing && moment === this.#moment) return;
    this.#moment = moment;
    clearTimeout(this.#timer);
    this.#timer = later(() => this.#set(false), this.#forgottenMs);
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
