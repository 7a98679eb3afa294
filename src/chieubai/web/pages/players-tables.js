// Fetches the list of the player's tables, for a page that is drawn whether or not it has come.

import { IS_APP } from "../shared/app-config.js";
import { backend } from "../shared/backend.js";
import { request } from "../shared/request.js";
import { later } from "../shared/screen-lifetime.js";

/** @typedef {import("../shared/protocol.js").Answers["tables"]} Tables */

/** A slow answer keeps nobody from playing: after this, the page is drawn without it. */
const WAIT_MS = 300;

/** The player's own and shared tables, as far as they are known. */
export class PlayersTables {
  /** @type {Tables} */
  #known = backend.lastTables?.() ?? { tables: [], own: [] };
  #shown = "";
  #answered = request("/api/tables", { body: "{}" }).then((found) => {
    this.#known = { ...this.#known, ...found };
  });
  /** Resolves when the list has come, or has been waited for long enough. */
  soon = Promise.race([
    this.#answered,
    new Promise((resolve) => later(() => resolve(undefined), IS_APP ? 0 : WAIT_MS)),
  ]);

  /**
   * Returns the tables, those on other people's phones included, and notes that they are on show.
   * @returns {Tables}
   */
  toShow() {
    this.#shown = this.#summary();
    return { ...this.#known, tables: [...this.#known.tables, ...(backend.guestTables?.() ?? [])] };
  }

  /**
   * Redraws the page when the list comes, unless it shows the same already. Links then stay under the player's finger.
   * @param {() => void} redraw
   */
  onChange(redraw) {
    this.#answered.then(() => this.#shown !== this.#summary() && redraw());
  }

  #summary() {
    const { tables, own } = this.#known;
    return JSON.stringify([
      tables,
      own.map((it) => [it.game, it.settings.rules, it.purse, it.in_hand, it.match]).sort(),
    ]);
  }
}
