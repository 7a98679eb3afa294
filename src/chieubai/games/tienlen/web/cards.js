// Declares Tiến lên's deck: the 52 cards, with the twos in gold and called "heo" in Vietnamese.

import { standardDeck } from "../../web/cards/deck.js";

export const deck = standardDeck({ highlighted: ([rank]) => rank === "2", files: ["tienlen/cards.json"] });
