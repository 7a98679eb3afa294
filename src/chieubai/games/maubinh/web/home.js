// Declares how Mậu binh appears on pages that list the games.

import { deck } from "./cards.js";

/** @type {import("../../web/pages/game-covers.js").Cover} */
export const cover = { deck, cards: "TS JS QS KS AS", files: ["maubinh/home.json", "cards/cards.css"] };
