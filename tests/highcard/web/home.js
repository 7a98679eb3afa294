// Declares how High Card appears on the home page.

import { deck } from "./cards.js";

export const cover = { deck, cards: "1 7 12", files: ["highcard/home.json", "highcard/cards.css"] };
