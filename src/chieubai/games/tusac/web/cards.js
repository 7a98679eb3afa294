// Draws and names Tứ Sắc's cards. A card is its piece and colour, such as "Kr".

import { el, split } from "../../web/shared/dom.js";
import { language, say, sayIn } from "../../web/shared/i18n.js";
import { prefs } from "./prefs.js";

export const PIECES = [..."KAERCHP"];
export const COLOURS = [..."gywr"];

const WARM = "帥仕相俥炮傌兵"; // on red and yellow
const COOL = "將士象車包馬卒";

const naming = () => (prefs.vietnameseNames ? "vi" : language);

/**
 * Draws a card's strip. Its words are part of the picture, so they are attributes and not text.
 * @param {string} spec
 * @param {string} card
 */
function strip(spec, card) {
  const character = ("ry".includes(card[1]) ? WARM : COOL)[PIECES.indexOf(card[0])];
  return el(
    `span.${spec}.strip.${card[0]}.${card[1]}`,
    { "aria-hidden": "true", "data-character": character },
    el("span.label", { "data-en": sayIn("en", `piece.${card[0]}`), "data-vi": sayIn("vi", `piece.${card[0]}`) }),
    el("span.colour-mark"),
  );
}

/**
 * Draws a small card, for a group or a sentence.
 * @param {string} card
 */
export const chip = (card) => strip("tile", card);

/** @type {import("../../web/table/types.js").Deck} */
export const deck = {
  files: ["tusac/cards.css", "tusac/cards.json"],
  name: (card) => {
    const piece = sayIn(naming(), `piece.${card[0]}`);
    return say("piece", { piece: naming() === "en" ? piece.toLowerCase() : piece, colour: say(`colour.${card[1]}`) });
  },
  face: (card) => strip("card", card),
  row: (cards) => el("span.cards.tiles", { role: "img", "aria-label": cardNames(cards) }, split(cards).map(chip)),
};

/**
 * Names several cards, with commas between.
 * @param {string} cards
 */
export function cardNames(cards) {
  return split(cards).map(deck.name).join(", ");
}

/**
 * Draws a cell for each of the 28 different cards, a colour to a row.
 * @param {(card: string) => HTMLElement} cell
 */
export function deckGrid(cell) {
  return el(
    "div.deck-grid",
    {},
    COLOURS.flatMap((colour) => PIECES.map((piece) => cell(piece + colour))),
  );
}
