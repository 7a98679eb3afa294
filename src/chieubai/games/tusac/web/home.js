// Declares how Tứ Sắc appears on pages that list the games.

import { deck } from "./cards.js";
import { variantOf } from "./variants.js";

/** @type {import("../../web/pages/game-covers.js").Cover} */
export const cover = {
  deck,
  cards: "Kr Ay Ew Rg Cr Hy Pg",
  variants: { names: ["standard", "traditional"], of: variantOf },
  files: ["tusac/home.json", ...deck.files, "tusac/home.css"],
};
