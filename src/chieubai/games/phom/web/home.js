// Declares how Phỏm appears on pages that list the games.

import { deck } from "./cards.js";

/** @type {import("../../web/pages/game-covers.js").Cover} */
export const cover = { deck, cards: "7H 8H 9H AS AC", files: ["phom/home.json", "cards/cards.css"] };
