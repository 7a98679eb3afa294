// Remembers how the hand is sorted.

import { split } from "../shared/dom.js";
import { pathOf } from "../shared/navigation.js";
import { prefs, savePrefs } from "../shared/prefs.js";

/** @typedef {import("./types.js").State} State */

/** The order of the hand: one of the game's two sorts, or the player's own order, which lasts for the deal. */
export class HandOrder {
  #game;
  /** Each page keeps its own order, since each numbers its own deals. */
  #key = `order.${pathOf().slice(1)}`;

  /** @param {import("./define-game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * Returns the hand's cards in the current order.
   * @param {State} state
   */
  groups(state) {
    const custom = this.#customOrder(state);
    if (!custom) return this.#game.hand.groups(state, prefs[this.#game.hand.sortPreference]);
    const left = split(state.scene.hand);
    const placed = custom.filter((card) => left.includes(card) && left.splice(left.indexOf(card), 1));
    return [...placed, ...left].map((card) => ({ cards: [card] }));
  }

  /**
   * Remembers the order that the player has put the cards in.
   * @param {State} state
   * @param {string[]} cards
   */
  saveCustomOrder(state, cards) {
    savePrefs({ [this.#key]: { source: this.#source, deal: state.deal, cards } });
  }

  /**
   * Goes back from the player's own order to the last sort, or else switches to the other sort.
   * @param {State} state
   */
  sort(state) {
    const name = this.#game.hand.sortPreference;
    savePrefs({ [this.#key]: null, [name]: this.#customOrder(state) ? prefs[name] : !prefs[name] });
  }

  /**
   * @param {State} state
   * @returns {string[] | null}
   */
  #customOrder(state) {
    const saved = prefs[this.#key];
    return saved?.deal === state.deal && saved.source === this.#source ? saved.cards : null;
  }

  /**
   * Tells apart the shared tables, puzzles or records that one page may show. It is undefined at the player's own table.
   * It is a checksum, since an invitation in the address is secret, and preferences go into backups.
   */
  get #source() {
    const [name] = location.hash.split(".");
    return [...name].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) | 0, 0) || undefined;
  }
}
