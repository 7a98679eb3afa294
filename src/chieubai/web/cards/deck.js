// Draws and names the 52 cards, for any game that uses them. A card is its rank and suit, such as "TD". Nothing here
// orders the ranks or the suits.

import { el, split } from "../shared/dom.js";
import { drawing } from "../shared/drawings.js";
import { hasPhrase, say } from "../shared/i18n.js";
import { court } from "./court-cards.js";

/** @type {Record<string, string>} */
const SUITS = {
  S: "M50 2C38 24 6 38 6 60c0 20 26 27 39 11-1 12-5 20-13 27h36c-8-7-12-15-13-27 13 16 39 9 39-11C94 38 62 24 50 2z",
  C: "M50 3a21 21 0 0 0-14 37A21 21 0 1 0 45 70c-1 13-5 21-13 28h36c-8-7-12-15-13-28a21 21 0 1 0 9-30A21 21 0 0 0 50 3z",
  D: "M50 1Q67 28 89 50 67 72 50 99 33 72 11 50 33 28 50 1z",
  H: "M50 96C36 72 4 56 4 31 4 4 42-1 50 28 58-1 96 4 96 31c0 25-32 41-46 65z",
};
/**
 * Returns a card's rank as it is printed in its corner.
 * @param {string} card
 */
export function rankText(card) {
  return card[0] === "T" ? "10" : card[0];
}

/**
 * Returns a card's rank as it is spoken, in the player's language.
 * @param {string} card
 */
export function rankName(card) {
  return hasPhrase(`rank.${card[0]}`) ? say(`rank.${card[0]}`) : rankText(card);
}

/**
 * @param {string} card
 * @param {string} kind
 */
function suit(card, kind) {
  return drawing(kind, { d: SUITS[card[1]] });
}

const colour = (/** @type {string} */ card) => ("DH".includes(card[1]) ? "red" : "black");

/** @param {string} card */
function cardName(card) {
  return say("card", { rank: rankName(card), suit: say(`suit.${card[1]}`) });
}

/**
 * Returns the 52 cards as a game's `Deck`.
 * @param {object} [options]
 * @param {(card: string) => boolean} [options.highlighted] says which cards have a gold face
 * @param {string[]} [options.files] the game's own phrases, such as `rank.2`, which replace the usual names
 * @returns {import("../table/types.js").Deck}
 */
export function standardDeck({ highlighted = () => false, files = [] } = {}) {
  return {
    files: ["cards/cards.css", "cards/phrases.json", ...files],
    name: cardName,
    brief: (cards) =>
      split(cards).length > 1 ? split(cards).map(rankText).join("-") : split(cards).map(cardName).join(),

    face: (card) =>
      el(
        `span.card.playing-card.${colour(card)}.${highlighted(card) ? "highlighted" : ""}`,
        { "aria-hidden": "true" },
        el(`span.index.${card[0] === "T" ? "ten" : ""}`, { "data-text": rankText(card) }),
        suit(card, "pip"),
        court(card[0]) ?? suit(card, "big"),
      ),

    row: (cards) =>
      el(
        "span.cards",
        { role: "img", "aria-label": split(cards).map(cardName).join(", ") },
        split(cards).map((card) => el(`span.chip.${colour(card)}`, {}, rankText(card), suit(card, "pip"))),
      ),
  };
}
