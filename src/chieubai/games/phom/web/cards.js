// Declares Phỏm's deck: the 52 cards, under their northern names.

import { standardDeck } from "../../web/cards/deck.js";
import { split } from "../../web/shared/dom.js";

const SUIT_SIGNS = { S: "♠", C: "♣", D: "♦", H: "♥" };

/** @param {string} card */
const short = ([rank, suit]) => `${rank === "T" ? "10" : rank}${Reflect.get(SUIT_SIGNS, suit)}\ufe0e`;

/** @type {import("../../web/table/types.js").Deck & {brief: (cards: string) => string}} */
export const deck = {
  ...standardDeck({ files: ["phom/cards.json"] }),
  // Runs keep to one suit, so the ranks alone wouldn't say which cards are meant.
  brief: (cards) => split(cards).map(short).join(" "),
};
