import { deck } from "./cards.js";
import { wayOf } from "./variants.js";

/** @type {import("../../web/pages/home.js").Cover} */
export const cover = {
  deck,
  cards: "Kr Ay Ew Rg Cr Hy Pg",
  ways: { names: ["standard", "traditional"], of: wayOf },
  files: ["tusac/home.json", ...deck.files, "tusac/home.css"],
};
