// Declares how Tiến lên appears on pages that list the games.

import { deck } from "../../web/climbing/deck.js";

/** @type {import("../../web/pages/game-covers.js").Cover} */
export const cover = { deck, cards: "3S 7D QC KH 2H", files: ["tienlen/home.json", "cards/cards.css"] };
