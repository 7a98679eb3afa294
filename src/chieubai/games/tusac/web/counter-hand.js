// Holds the hand that is being entered in the counter.

import { split } from "../../web/shared/dom.js";
import { COLOURS, PIECES } from "./cards.js";

// Cards that could make a group lie side by side.
const family = (/** @type {string} */ card) =>
  card[0] === "P" ? 8 : 2 * COLOURS.indexOf(card[1]) + Number("RCH".includes(card[0]));
const place = (/** @type {string} */ card) =>
  28 * family(card) + 4 * PIECES.indexOf(card[0]) + COLOURS.indexOf(card[1]);

/** A hand being tapped in: its held cards, laid groups and winning card, and the text that says the same. */
export class CounterHand {
  /** @type {string[]} */
  held = [];
  /** @type {{cards: string, taken: boolean}[]} */
  laid = [];
  /** The winning card, if it was taken. One that was drawn stays among the held. */
  winning = "";
  drawn = "";
  /** @type {Set<number>} indexes into `held` */
  chosen = new Set();

  /**
   * Replaces the hand.
   * @param {{held: string, laid: {cards: string, taken: boolean}[], taken: string}} hand as the server read it
   */
  load({ held, laid, taken }) {
    [this.held, this.laid, this.winning] = [[], [...laid], taken];
    this.drawn = "";
    this.add(held);
  }

  /** The hand as it would be typed. */
  get text() {
    const groups = this.laid.map(({ cards, taken }) => (taken ? `[${cards}]` : `(${cards})`));
    return [...this.held, ...groups, this.winning && `+${this.winning}`].filter(Boolean).join(" ");
  }

  get cards() {
    return [...this.held, ...this.laid.flatMap(({ cards }) => split(cards)), ...split(this.winning)];
  }

  /** @param {string} cards */
  add(cards) {
    this.held = [...this.held, ...split(cards)].sort((a, b) => place(a) - place(b));
    this.chosen.clear();
  }

  /** Takes the chosen cards out of the hand. */
  remove() {
    const cards = this.held.filter((_, index) => this.chosen.has(index));
    this.held = this.held.filter((_, index) => !this.chosen.has(index));
    this.chosen.clear();
    return cards.join(" ");
  }

  /**
   * Lays the chosen cards down as a group.
   * @param {boolean} taken
   */
  lay(taken) {
    this.laid.push({ cards: this.remove(), taken });
  }

  /**
   * Marks the chosen card as the winning one, either taken or drawn.
   * @param {boolean} taken
   */
  markWinning(taken) {
    const before = this.winning;
    this.drawn = taken ? "" : this.held[[...this.chosen][0]];
    this.winning = taken ? this.remove() : "";
    this.add(before);
  }

  /**
   * Returns a laid group, or the winning card, to the held cards.
   * @param {number} index of a laid group, or -1 for the winning card
   */
  pickUp(index) {
    this.add(index < 0 ? this.winning : this.laid.splice(index, 1)[0].cards);
    if (index < 0) this.winning = "";
  }
}
