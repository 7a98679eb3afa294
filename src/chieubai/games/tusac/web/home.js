import { deck, wayOf } from "./cards.js";

/** @type {import("../../web/pages/home.js").Cover} */
export const cover = {
  deck,
  cards: "Kr Ay Ew Rg Cr Hy Pg",
  ways: { names: ["standard", "traditional"], of: wayOf },
  files: ["tusac/home.json", "tusac/cards.json", "tusac/cards.css", "tusac/home.css"],
};
