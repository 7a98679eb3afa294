// Declares how Sâm lốc appears on pages that list the games.

import { deck } from "../../web/climbing/deck.js";

/** @type {import("../../web/pages/game-covers.js").Cover} */
export const cover = { deck, cards: "AD 2C 3H KS KH", files: ["samloc/home.json", "cards/cards.css"] };
