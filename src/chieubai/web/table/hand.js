// Draws the player's cards, and lets them be lifted and reordered.

import { el, fillIfChanged, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { watchSize } from "../shared/screen-lifetime.js";
import { slideFrom } from "./animations.js";
import { watchGestures } from "./hand-gestures.js";
import { layOutHand, rowsNeeded } from "./hand-layout.js";
import { playSound } from "./sound.js";

/** @typedef {import("./types.js").CardGroups} CardGroups */

const cardOf = (/** @type {HTMLElement} */ button) => button.dataset.card ?? "";
const rowOf = (/** @type {HTMLElement} */ button) => button.style.getPropertyValue("--row");
const isLifted = (/** @type {HTMLElement} */ button) => button.getAttribute("aria-pressed") === "true";
const lift = (/** @type {HTMLElement} */ button, up = true) => button.setAttribute("aria-pressed", String(up));

/** The player's cards, each a button. A button lives as long as its card is held, and stays lifted across redraws. */
export class Hand {
  /** Whether lifting a card lowers the others. */
  oneAtATime = false;
  #area = find("#hand");
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {Map<HTMLElement, {group: number, tie?: string}>} */
  #grouping = new Map();
  /** @type {HTMLElement[] | null} what was lifted when the sweep began */
  #beforeSweep = null;
  /** @type {HTMLElement | null} */
  #dragged = null;
  #cursor = 0;
  #rows = 0;
  #deck;
  #changed;
  #reordered;

  /**
   * @param {import("./types.js").Deck} deck
   * @param {() => void} changed called when the player lifts or lowers cards
   * @param {(cards: string[]) => void} reordered called when the player puts them in their own order
   */
  constructor(deck, changed, reordered) {
    this.#deck = deck;
    this.#changed = changed;
    this.#reordered = reordered;
    watchGestures(this.#area, {
      tap: (button) => this.#toggle(button),
      sweep: (from, to) => this.#sweep(from, to),
      drag: (button, x, y) => this.#drag(button, x, y),
      release: (button) => this.#release(button),
    });
    this.#area.addEventListener("focusin", () => this.#setCursor(this.#focused()));
    // The hand's height follows from its rows, and `watchSize` waits a frame so that it may be changed.
    watchSize(this.#area, () => this.#layOut(false));
  }

  /** The cards that are lifted. */
  get selected() {
    return this.#buttons.filter(isLifted).map(cardOf);
  }

  /**
   * Lifts these cards and lowers the rest.
   * @param {string[]} cards
   */
  select(cards) {
    const left = [...this.#buttons].reverse(); // of two alike, the later is the one outside a group
    for (const card of cards) {
      const button = takeOut(left, card);
      if (button) lift(button);
    }
    for (const button of left) lift(button, false);
  }

  /** Returns where each card is on the screen, for an animation to start from. */
  boxes() {
    const liftedLast = [...this.#buttons].sort((a, b) => Number(isLifted(a)) - Number(isLifted(b)));
    return new Map(liftedLast.map((button) => [cardOf(button), button.getBoundingClientRect()]));
  }

  /**
   * Shows these groups of cards, and points out the marked ones.
   * @param {CardGroups} groups
   * @param {string[]} marked
   */
  draw(groups, marked) {
    // Of two alike, the lifted one is the one that has been played.
    const old = [...this.#buttons].sort((a, b) => Number(isLifted(a)) - Number(isLifted(b)));
    const held = groups.flatMap(({ cards }) => cards).flatMap((card) => takeOut(old, card) ?? []);
    const kept = this.#buttons.filter((button) => held.includes(button));
    if (this.#dragged && !old.length && kept.length === groups.flatMap(({ cards }) => cards).length) return;
    this.#grouping = new Map();
    for (const [group, { cards, tie }] of groups.entries()) {
      for (const card of cards) this.#grouping.set(takeOut(kept, card) ?? this.#createButton(card), { group, tie });
    }
    this.#buttons = [...this.#grouping.keys()];
    const plain = [...this.#buttons].reverse();
    for (const card of marked) takeOut(plain, card);
    for (const button of this.#buttons) {
      const [name, isMarked] = [this.#deck.name(cardOf(button)), !plain.includes(button)];
      const tie = this.#grouping.get(button)?.tie;
      fillIfChanged(find(".held", button), name, () => this.#deck.face(cardOf(button)));
      button.classList.toggle("marked", isMarked);
      button.setAttribute("aria-label", isMarked ? say("card.marked", { card: name }) : name);
      button.title = tie ? `${name}: ${say(`tie.${tie}`)}` : name;
    }
    this.#layOut(true);
  }

  /** Forgets the cards, ready for a new deal. */
  clear() {
    this.#buttons = [];
    this.#cursor = 0;
    this.#rows = 0;
  }

  /**
   * Animates the cards arriving one by one from a place.
   * @param {DOMRect} from
   */
  dealFrom(from) {
    for (const [index, button] of this.#buttons.entries()) {
      slideFrom(find(".card", button), from, { delay: (index * 600) / this.#buttons.length, scale: 0.5, appear: true });
    }
  }

  /**
   * Focuses the card at the cursor, or one that is `step` cards along if the hand has the focus already.
   * @param {number} step
   */
  focus(step = 0) {
    const count = this.#buttons.length;
    const moved = this.#area.contains(document.activeElement) ? step : 0;
    this.#buttons[(this.#cursor + moved + count) % count]?.focus();
  }

  /**
   * Focuses the nearest card in another row.
   * @param {number} step rows down, or up if negative
   */
  focusRow(step) {
    const here = this.#buttons[this.#cursor]?.getBoundingClientRect();
    if (here) this.#nearest(here.left + here.width / 2, here.top + here.height * (0.5 + step)).focus();
  }

  /**
   * Moves the card at the cursor along the hand.
   * @param {number} step
   */
  shift(step) {
    const button = this.#buttons[this.#cursor];
    if (!this.#buttons[this.#cursor + step]) return;
    this.#move(button, this.#cursor + step);
    this.#reordered(this.#buttons.map(cardOf));
  }

  /** Lifts or lowers the card at the cursor. */
  toggleFocused() {
    this.focus();
    if (this.#buttons.length) this.#toggle(this.#buttons[this.#cursor]);
  }

  /** @param {string} card */
  #createButton(card) {
    return el("button", { type: "button", "data-card": card, "aria-pressed": "false" }, el("span.held"));
  }

  #focused() {
    return this.#buttons.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  }

  /** @param {number} index */
  #setCursor(index) {
    this.#cursor = Math.max(0, Math.min(index, this.#buttons.length - 1));
    for (const [at, button] of this.#buttons.entries()) button.tabIndex = at === this.#cursor ? 0 : -1;
  }

  /**
   * Positions every card, in as few rows as leave each one wide enough to tap.
   * @param {boolean} glide
   */
  #layOut(glide) {
    const focused = this.#focused();
    const hadFocus = this.#area.contains(document.activeElement);
    const before = this.#buttons.map((button) => (button.isConnected ? button.getBoundingClientRect() : null));
    const shown = [...this.#area.children];
    if (shown.length !== this.#buttons.length || shown.some((button, index) => button !== this.#buttons[index])) {
      this.#area.replaceChildren(...this.#buttons);
    }
    this.#setCursor(focused < 0 ? this.#cursor : focused);
    if (hadFocus) this.focus();
    if (!this.#buttons.length) return;
    const groups = this.#buttons.map((button, index) => this.#grouping.get(button)?.group ?? index);
    const [most, target, least] = ["--rows", "--target", "--least"].map((name) =>
      Number(getComputedStyle(this.#area).getPropertyValue(name)),
    );
    const tied = new Set([...this.#grouping.values()].filter(({ tie }) => tie).map(({ group }) => group));
    const space = {
      width: this.#area.clientWidth,
      card: this.#buttons[0].offsetWidth,
      target,
      least: least || target,
      tied,
    };
    if (!space.card) return;
    // Drop a row only when there is room for one card more. Otherwise each draw and discard would move the mat.
    const [needed, spare] = [0, 1].map((more) => rowsNeeded(groups.length + more, space));
    this.#rows = Math.min(most, spare, Math.max(needed, this.#rows));
    const places = layOutHand(groups, this.#rows, space);
    const used = (places.at(-1)?.row ?? 0) + 1;
    this.#area.style.setProperty("--used", String(Math.max(used, this.#rows)));
    for (const [index, button] of this.#buttons.entries()) {
      const { row, x } = places[index];
      const moved = this.#place(button, row, x);
      const onward = groups[index + 1] === groups[index] && places[index + 1].row === row;
      const tie = this.#grouping.get(button)?.tie;
      if (tie) button.dataset.tie = tie;
      else delete button.dataset.tie;
      button.classList.toggle("onward", onward);
      button.classList.toggle("front", row === used - 1);
      button.style.setProperty("--turn", (((2 * x + space.card) / space.width || 1) - 1).toFixed(2));
      const from = before[index];
      if (glide && moved && from && button !== this.#dragged) slideFrom(button, from, { duration: 200 });
    }
  }

  /**
   * Positions one card, and returns whether that moved it.
   * @param {HTMLElement} button
   * @param {number} row
   * @param {number} x
   */
  #place(button, row, x) {
    const was = button.style.cssText;
    button.style.setProperty("--row", String(row));
    button.style.setProperty("--x", `${x}px`);
    return button.style.cssText !== was;
  }

  /** @param {HTMLElement} button */
  #toggle(button) {
    const up = !isLifted(button);
    if (up && this.oneAtATime) this.select([]);
    lift(button, up);
    playSound("lift");
    this.#changed();
  }

  /**
   * Lifts the cards that a finger has swept over, or lowers them if the first was lifted.
   * @param {HTMLElement} from
   * @param {HTMLElement} to
   */
  #sweep(from, to) {
    this.#beforeSweep ??= this.#buttons.filter(isLifted);
    const [before, was] = [this.#beforeSweep, this.selected.join()];
    const [first, last] = [from, to].map((button) => this.#buttons.indexOf(button)).sort((a, b) => a - b);
    if (first < 0 || rowOf(from) !== rowOf(to)) return;
    for (const [index, button] of this.#buttons.entries()) {
      if (this.oneAtATime) lift(button, button === to);
      else lift(button, index >= first && index <= last ? !before.includes(from) : before.includes(button));
    }
    if (this.selected.join() === was) return;
    playSound("lift");
    this.#changed();
  }

  /**
   * @param {HTMLElement} button
   * @param {number} x
   * @param {number} y
   */
  #drag(button, x, y) {
    if (!this.#buttons.includes(button)) return;
    this.#dragged = button;
    const over = this.#nearest(x, y);
    if (over !== button) this.#move(button, this.#buttons.indexOf(over));
    const [restX, restY] = this.#restingCentre(button);
    button.style.translate = `${x - restX}px ${y - restY}px`;
  }

  /** @param {HTMLElement} button */
  #release(button) {
    const before = this.#dragged;
    this.#beforeSweep = this.#dragged = null;
    button.style.translate = "";
    if (before) this.#reordered(this.#buttons.map(cardOf));
  }

  /**
   * @param {HTMLElement} button
   * @param {number} index
   */
  #move(button, index) {
    this.#buttons = this.#buttons.filter((other) => other !== button);
    this.#buttons.splice(index, 0, button);
    this.#grouping.clear();
    this.#layOut(true);
  }

  /**
   * Returns the middle of a card's place in the hand, wherever the card has been dragged or is gliding.
   * @param {HTMLElement} button
   */
  #restingCentre(button) {
    const area = this.#area.getBoundingClientRect();
    return [
      area.left + button.offsetLeft + button.offsetWidth / 2,
      area.top + button.offsetTop + button.offsetHeight / 2,
    ];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #nearest(x, y) {
    const distances = this.#buttons
      .map((button) => this.#restingCentre(button))
      .map(([a, b]) => Math.hypot(a - x, b - y));
    return this.#buttons[distances.indexOf(Math.min(...distances))];
  }
}

/**
 * Removes the first button for a card from a list, and returns it.
 * @param {HTMLElement[]} buttons
 * @param {string} card
 */
function takeOut(buttons, card) {
  const index = buttons.findIndex((button) => cardOf(button) === card);
  return index < 0 ? undefined : buttons.splice(index, 1)[0];
}
