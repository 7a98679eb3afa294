// Declares Mậu binh's deck, and draws a move as its three rows.

import { standardDeck } from "../../web/cards/deck.js";
import { el, split } from "../../web/shared/dom.js";

export const deck = standardDeck();

export const ROWS = ["front", "middle", "back"];

/**
 * Divides thirteen cards, in order, into the front, the middle and the back.
 * @template T
 * @param {T[]} cards
 */
export function inRows(cards) {
  return [cards.slice(0, 3), cards.slice(3, 8), cards.slice(8)];
}

/**
 * Returns the cards of a move from the front to the back. A claim has none.
 * @param {string} move
 */
export function cardsOf(move) {
  return move === "claim" ? [] : move.split("/").flatMap(split);
}

/**
 * Draws a setting as three rows of small cards.
 * @param {string} move
 */
export function drawSetting(move) {
  return move === "claim" ? undefined : el("span.move.setting", {}, move.split("/").map(deck.row));
}
