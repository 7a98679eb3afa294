// Draws the player's thirteen cards in three rows, and lets any two be swapped: by two taps, by a drag, or by keys.

import { button, el, fill, fillIfChanged, find } from "../../web/shared/dom.js";
import { capitalise, say } from "../../web/shared/i18n.js";
import { slideFrom } from "../../web/table/animations.js";
import { announce } from "../../web/table/announcer.js";
import { watchGestures } from "../../web/table/hand-gestures.js";
import { playSound } from "../../web/table/sound.js";
import { cardsOf, deck, inRows, ROWS } from "./cards.js";
import { describeSetting } from "./setting.js";

const HAND_SIZE = 13;
const rowAt = (/** @type {number} */ place) => Math.floor((place + 2) / 5);

/**
 * The table screen's `HandView`. Its `selected` cards are all thirteen, from the front to the back. Each place has a
 * button that stays put, so that the keyboard's focus does too.
 */
export class RowsHand {
  oneAtATime = false;
  /** @type {string[]} */
  #cards = [];
  /** @type {string[]} */
  #marked = [];
  /** @type {import("./scene.js").Scene | null} */
  #scene = null;
  #canChange = false;
  /** The place of the card that waits for another to swap with, or -1. */
  #lifted = -1;
  #cursor = 0;
  /** The place that a dragged card is over, or -1. */
  #dropAt = -1;
  #buttons = Array.from({ length: HAND_SIZE }, () => el("button", { type: "button" }, el("span.held")));
  #labels = ROWS.map(() => el("p.row-label", { "aria-hidden": "true" }));
  #swapRows = button(".button", { id: "swap-rows" }, () => this.#swapMiddleAndBack());
  #rows = inRows(this.#buttons).map((cards, row) => el("div.hand-row", { role: "group" }, this.#labels[row], cards));
  #game;
  #changed;
  #reordered;

  /**
   * @param {import("../../web/table/define-game.js").Game} game
   * @param {() => void} changed called when the player changes the rows
   * @param {(cards: string[]) => void} reordered called with the new order, for it to be remembered
   */
  constructor(game, changed, reordered) {
    this.#game = game;
    this.#changed = changed;
    this.#reordered = reordered;
    this.#rows[0].append(this.#swapRows);
    watchGestures(find("#hand"), {
      tap: (card) => this.#tap(this.#buttons.indexOf(card)),
      drag: (card, x, y) => this.#drag(card, x, y),
      release: (card) => this.#release(card),
    });
    for (const [place, card] of this.#buttons.entries()) card.addEventListener("focus", () => this.#setCursor(place));
  }

  get selected() {
    return this.#cards;
  }

  /**
   * Sets the rows as a hint gives them. With no cards, it only lowers the one that is lifted.
   * @param {string[]} cards
   */
  select(cards) {
    this.#lifted = -1;
    if (cards.length && this.#canChange) this.#rearrange(cards);
    else this.#redraw();
  }

  /**
   * Shows the rows that were handed in, or else the cards in the order given.
   * @param {import("../../web/table/types.js").CardGroups} groups
   * @param {string[]} marked the cards to point out. Of a whole setting, only those that must change row are.
   * @param {import("./types.js").State} state
   */
  draw(groups, marked, { scene }) {
    const fixed = this.#game.hand.shownMove() || scene.handed_in;
    const inOrder = groups.flatMap(({ cards }) => cards);
    // Within a row, the cards stay where the player had them.
    const fixedRows = inRows(cardsOf(fixed)).flatMap((row) => inOrder.filter((card) => row.includes(card)));
    [this.#scene, this.#marked, this.#canChange] = [scene, marked, !fixed && scene.legal.length > 0];
    if (!this.#canChange) this.#lifted = -1;
    this.#show(fixedRows.length ? fixedRows : inOrder);
  }

  clear() {
    [this.#cards, this.#lifted] = [[], -1];
  }

  boxes() {
    return new Map(this.#cards.map((card, place) => [card, this.#buttons[place].getBoundingClientRect()]));
  }

  /** @param {DOMRect} from */
  dealFrom(from) {
    for (const place of this.#cards.keys()) {
      slideFrom(find(".card", this.#buttons[place]), from, { delay: place * 45, scale: 0.5, appear: true });
    }
  }

  focus(step = 0) {
    const moved = find("#hand").contains(document.activeElement) ? step : 0;
    this.#buttons[(this.#cursor + moved + HAND_SIZE) % HAND_SIZE].focus();
  }

  /** @param {number} step rows down, or up if negative */
  focusRow(step) {
    const [rows, row] = [inRows(this.#buttons), rowAt(this.#cursor)];
    const next = rows[row + step] ?? rows[row];
    (next[rows[row].indexOf(this.#buttons[this.#cursor])] ?? next.at(-1)).focus();
  }

  /** @param {number} step */
  shift(step) {
    if (!this.#cards[this.#cursor + step]) return;
    this.#swap(this.#cursor, this.#cursor + step);
    this.#buttons[this.#cursor + step].focus();
  }

  toggleFocused() {
    this.focus();
    this.#tap(this.#cursor);
  }

  /** @param {number} place */
  #tap(place) {
    if (!this.#canChange) return;
    if (![-1, place].includes(this.#lifted)) return this.#swap(this.#lifted, place);
    this.#lifted = this.#lifted === place ? -1 : place;
    playSound("lift");
    this.#redraw();
  }

  /**
   * @param {HTMLElement} card
   * @param {number} x
   * @param {number} y
   */
  #drag(card, x, y) {
    if (!this.#canChange) return;
    const { left, top, width, height } = card.getBoundingClientRect();
    find(".held", card).style.translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
    card.classList.add("dragged");
    this.#dropAt = this.#buttons.findIndex((it) => it !== card && document.elementsFromPoint(x, y).includes(it));
    for (const [place, it] of this.#buttons.entries()) it.classList.toggle("drop-here", place === this.#dropAt);
  }

  /** @param {HTMLElement} card */
  #release(card) {
    const target = this.#dropAt;
    find(".held", card).style.translate = "";
    this.#dropAt = -1;
    this.#buttons[target]?.classList.remove("drop-here");
    if (target >= 0) this.#swap(this.#buttons.indexOf(card), target);
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #swap(one, other) {
    this.#change(
      this.#cards.map((card, place) =>
        place === one ? this.#cards[other] : place === other ? this.#cards[one] : card,
      ),
    );
  }

  #swapMiddleAndBack() {
    const [front, middle, back] = inRows(this.#cards);
    this.#change([...front, ...back, ...middle]);
  }

  /**
   * Makes a change that the player asked for, and reads the new rows out.
   * @param {string[]} cards
   */
  #change(cards) {
    if (!this.#canChange) return;
    this.#lifted = -1;
    this.#rearrange(cards);
    playSound("lift");
    this.#changed();
    announce(...this.#rows.map((row) => row.getAttribute("aria-label") ?? ""));
  }

  /** @param {string[]} cards */
  #rearrange(cards) {
    this.#show(cards);
    this.#reordered(cards);
  }

  /**
   * Puts the cards in this order, sliding each from where it was.
   * @param {string[]} cards
   */
  #show(cards) {
    const [before, boxes] = [this.#cards, this.boxes()];
    this.#cards = cards;
    if (find("#hand").children.length !== (cards.length && 3)) fill(find("#hand"), cards.length > 0 && this.#rows);
    this.#redraw();
    for (const [place, card] of cards.entries()) {
      const from = card !== before[place] && boxes.get(card);
      if (from) slideFrom(find(".card", this.#buttons[place]), from, { duration: 200 });
    }
  }

  #redraw() {
    if (!this.#scene || !this.#cards.length) return;
    const { kinds, tooStrong } = describeSetting(this.#scene, this.#cards);
    for (const [row, name] of ROWS.entries()) {
      const isFoul = tooStrong.includes(row);
      const words = [
        capitalise(say(`row.${name}`)),
        kinds[row] && say(`row_kind.${kinds[row]}`),
        isFoul && say("row.too_strong"),
      ];
      fill(this.#labels[row], el("span", {}, isFoul ? words[2] : words[0]), el("strong", {}, words[1]));
      this.#rows[row].setAttribute("aria-label", words.filter(Boolean).join(", "));
      this.#rows[row].classList.toggle("foul", isFoul);
    }
    for (const [place, card] of this.#cards.entries()) this.#drawCard(place, card);
    fill(this.#swapRows, el("span", { "aria-hidden": "true" }, "⇅ "), say("swap_rows"));
    this.#swapRows.hidden = !this.#canChange;
    this.#setCursor(this.#cursor);
  }

  /**
   * @param {number} place
   * @param {string} card
   */
  #drawCard(place, card) {
    const [element, name, markedAt] = [this.#buttons[place], deck.name(card), this.#marked.indexOf(card)];
    const isMarked = this.#marked.length === HAND_SIZE ? rowAt(markedAt) !== rowAt(place) : markedAt >= 0;
    fillIfChanged(find(".held", element), card, () => deck.face(card));
    element.dataset.card = card;
    element.classList.toggle("marked", isMarked);
    element.setAttribute("aria-label", isMarked ? say("card.marked", { card: name }) : name);
    element.setAttribute("aria-pressed", String(place === this.#lifted));
    element.setAttribute("aria-disabled", String(!this.#canChange));
  }

  /** @param {number} place */
  #setCursor(place) {
    this.#cursor = place;
    for (const [at, card] of this.#buttons.entries()) card.tabIndex = at === place ? 0 : -1;
  }
}
