// Declares how Tiến lên appears on the home page.

import { deck } from "./cards.js";

/** @type {import("../../web/pages/home.js").Cover} */
export const cover = { deck, cards: "3S TD QC KH 2H", files: ["tienlen/home.json", "cards/cards.css"] };
