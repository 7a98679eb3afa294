// Looks up the rows that a player has set in the scene, which ranks every row that the hand could make.

import { split } from "../../web/shared/dom.js";
import { inRows } from "./cards.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * Lists the ways to choose so many of the places from 0 to 12, in the order in which the scene ranks them.
 * @param {number} size
 * @returns {number[][]}
 */
function combinations(size, from = 0) {
  if (!size) return [[]];
  const firsts = [...Array(13).keys()].slice(from);
  return firsts.flatMap((first) => combinations(size - 1, first + 1).map((rest) => [first, ...rest]));
}

const PLACES = new Map([3, 5].flatMap((size) => combinations(size).map((places, at) => [places.join(), at])));

/**
 * Describes thirteen cards in this order: the move that hands them in, each row's kind, and the rows that are foul.
 * @param {Scene} scene of a seat that has yet to move
 * @param {string[]} cards
 */
export function describeSetting({ hand, ranks }, cards) {
  const held = split(hand);
  const rows = inRows(cards).map((row) => row.map((card) => held.indexOf(card)).sort((a, b) => a - b));
  const ofRows = rows.map(
    (row) => (row.length === 3 ? ranks?.threes : ranks?.fives)?.[PLACES.get(row.join()) ?? 0] ?? 0,
  );
  return {
    move: rows.map((row) => row.map((at) => held[at]).join(" ")).join(" / "),
    kinds: ofRows.map((rank) => ranks?.kinds.findLast(([lowest]) => lowest <= rank)?.[1]),
    /** The rows that beat the one behind them. */
    tooStrong: [0, 1].filter((row) => ofRows[row] > ofRows[row + 1]),
  };
}

/**
 * Returns the cards in an order that isn't foul. The earliest three that allow one go in front, and the stronger five
 * of the rest at the back.
 * @param {Scene} scene
 * @param {string[]} cards
 */
export function soundOrder(scene, cards) {
  if (!scene.ranks) return cards; // there is nothing to set, as for someone who watches
  for (const places of combinations(3)) {
    const front = places.map((at) => cards[at]);
    const [, middle, back] = inRows([...front, ...cards.filter((card) => !front.includes(card))]);
    const orders = [front.concat(middle, back), front.concat(back, middle)];
    const sound = orders.find((order) => !describeSetting(scene, order).tooStrong.length);
    if (sound) return sound;
  }
  return cards;
}
