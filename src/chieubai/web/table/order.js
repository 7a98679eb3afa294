// The order of the hand: one of the game's two sorts, or the reader's own, which lasts for the deal.

import { split } from "../shared/dom.js";
import { prefs, remember } from "../shared/prefs.js";

/** @typedef {import("./types.js").State} State */

export class Order {
  #game;
  #key;

  /** @param {import("./define-game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#key = `order.${game.mode.path ?? game.name}`;
  }

  /** @param {State} state */
  groups(state) {
    const own = this.#own(state);
    if (!own) return this.#game.hand.groups(state, prefs[this.#game.hand.sortPreference]);
    const left = split(state.scene.hand);
    const placed = own.filter((card) => left.includes(card) && left.splice(left.indexOf(card), 1));
    return [...placed, ...left].map((card) => ({ cards: [card] }));
  }

  /**
   * @param {State} state
   * @param {string[]} cards
   */
  keep(state, cards) {
    remember({ [this.#key]: { deal: state.deal, cards } });
  }

  /**
   * Back from the reader's own order, or else over to the other sort.
   * @param {State} state
   */
  sort(state) {
    const name = this.#game.hand.sortPreference;
    remember({ [this.#key]: null, [name]: this.#own(state) ? prefs[name] : !prefs[name] });
  }

  /**
   * @param {State} state
   * @returns {string[] | null}
   */
  #own(state) {
    const kept = prefs[this.#key];
    return kept?.deal === state.deal ? kept.cards : null;
  }
}
