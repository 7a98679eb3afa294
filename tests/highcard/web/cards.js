// Draws and names High Card's numbered cards.

import { el } from "../../web/shared/dom.js";

export const deck = {
  files: ["highcard/cards.css"],
  name: (card) => card,
  face: (card) => el("span.card.numbered", { "aria-hidden": "true" }, card),
  row: (cards) => el("span.cards", {}, cards),
};
