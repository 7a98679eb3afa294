// Declares the climbing games' deck: the 52 cards, with the twos in gold and called "heo" in Vietnamese.

import { standardDeck } from "../cards/deck.js";

export const deck = standardDeck({ highlighted: ([rank]) => rank === "2", files: ["climbing/deck.json"] });
