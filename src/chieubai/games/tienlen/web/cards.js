import { standardDeck } from "../../web/cards/deck.js";

export const deck = standardDeck({ highlighted: ([rank]) => rank === "2", files: ["tienlen/cards.json"] });
