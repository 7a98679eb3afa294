// Tells a page that is left open overnight when the day changes. The server's clock decides, not the browser's.

import { later, listen } from "../shared/screen-lifetime.js";
import { askCoach } from "./api.js";

/** A timer stands still while a computer sleeps, so the server is asked at least this often. */
const LONGEST_WAIT_S = 600;

/**
 * Calls a function each time that the server's day changes.
 * @param {() => void} changed
 */
export function onDayChange(changed) {
  /** @type {number | undefined} */
  let day;
  let timer = 0;

  async function check() {
    const today = await askCoach("coach/today").catch(() => null);
    clearTimeout(timer);
    timer = later(check, 1000 * Math.min(LONGEST_WAIT_S, 1 + (today?.seconds_left ?? LONGEST_WAIT_S)));
    if (!today || today.day === day) return;
    const first = day === undefined;
    day = today.day;
    if (!first) changed();
  }

  listen(document, "visibilitychange", () => document.hidden || check());
  check();
}
