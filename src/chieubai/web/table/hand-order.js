// Remembers how the hand is sorted.

import { split } from "../shared/dom.js";
import { prefs, savePrefs } from "../shared/prefs.js";

/** @typedef {import("./types.js").State} State */

/** The order of the hand: one of the game's two sorts, or the player's own order, which lasts for the deal. */
export class HandOrder {
  #game;
  #key;

  /** @param {import("./define-game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#key = `order.${game.mode.path ?? game.name}`;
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
    savePrefs({ [this.#key]: { deal: state.deal, cards } });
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
    return saved?.deal === state.deal ? saved.cards : null;
  }
}
