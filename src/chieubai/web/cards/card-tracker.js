// Draws the dialog that shows which of the 52 cards have been played, and which are still unseen.

import { closeDialog, createDialog } from "../shared/dialog.js";
import { el, fill, findAll, split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";

/** @typedef {import("../table/types.js").State} State */

/** One game's card tracker. The game's table must load `cards/table.css` and `cards/table.json`. */
export class CardTracker {
  /** @type {State | undefined} */
  #state;
  #deck;
  #cards;
  #playedIn;

  /**
   * @param {import("../table/types.js").Deck} deck
   * @param {string} ranks in the order of the rows
   * @param {(state: State) => string[]} playedIn lists the cards that everyone has seen
   */
  constructor(deck, ranks, playedIn) {
    this.#deck = deck;
    this.#cards = [...ranks].flatMap((rank) => [..."SCDH"].map((suit) => rank + suit));
    this.#playedIn = playedIn;
  }

  /** Opens the dialog. */
  open = () => {
    const box = createDialog("tracker", say("tracker"));
    if (this.#state) this.draw(this.#state);
    box.showModal();
  };

  /** Forgets the last table's state. */
  clear() {
    this.#state = undefined;
  }

  /**
   * Remembers the latest state, and redraws the dialog if it is open.
   * @param {State} state
   */
  draw(state) {
    this.#state = state;
    if (state.helps_off) return closeDialog("tracker");
    for (const body of findAll("#tracker .body")) {
      const [played, held] = [this.#playedIn(state), split(state.scene.hand)];
      const cells = this.#cards.map((card) =>
        this.#cell(card, held.includes(card) ? "yours" : played.includes(card) ? "played" : "unseen"),
      );
      fill(body, el("p.small", {}, say("tracker.about")), el("div.tracked-cards", {}, cells));
    }
  }

  /**
   * @param {string} card
   * @param {string} where
   */
  #cell(card, where) {
    const row = this.#deck.row(card);
    row.setAttribute("aria-label", `${this.#deck.name(card)}: ${say(`tracker.${where}`)}`);
    row.dataset.where = where;
    return row;
  }
}
