// Draws the CPUs' faces in the manner of a Đông Hồ print: flat colours inside a thick line.

import { disc, drawing, flowerPaths } from "./drawings.js";

export const INK = "#24140e";

/**
 * Turns pairs of path data and a fill into the attributes of SVG paths.
 * @param {...[d: string, fill?: string]} shapes one with no fill is a line
 */
export function inked(...shapes) {
  return shapes.map(([d, fill = "none"]) => ({ d, fill }));
}

/**
 * Returns the shoulders, neck and head that every portrait shares.
 * @type {(robe: string) => [string, string][]}
 */
export const bust = (robe) => [
  ["M8 104q2-24 42-28 40 4 42 28z", robe],
  ["M40 70v9l10 10 10-10v-9z", "#f7d3a6"],
  ["M27 46c0-32 46-32 46 0 0 20-10 30-23 30S27 66 27 46z", "#f7d3a6"],
];

export const CHEEKS = { d: disc(4.5, 35, 60) + disc(4.5, 65, 60), fill: "#ee8f7a", stroke: "none" };
export const EYES = { d: disc(2.6, 41, 51) + disc(2.6, 59, 51), fill: INK, stroke: "none" };

// The style sheet shows one mood at a time.
export const MOODS = [
  { ...EYES, class: "calm" },
  { d: "M44 63q6 5 12 0", fill: "none", class: "calm" },
  { d: "M36 52q5-7 10 0m8 0q5-7 10 0", fill: "none", class: "glad" },
  { d: "M42 60h16q-1 11-8 11t-8-11z", fill: "#b3261e", class: "glad" },
  { d: "M36 48l9 4-9 3m28-7-9 4 9 3", fill: "none", class: "upset" },
  { d: "M44 69q0-8 6-8t6 8z", fill: "#5e1210", class: "upset" },
];

/** @type {{ground: string, robe: string, behind: [string, string?][], over: [string, string?][], flower: string}[]} */
const CHARACTERS = [
  {
    // Cúc, a grandmother with a checked scarf
    ground: "#d98a3d",
    robe: "#6b4226",
    behind: [[disc(11, 50, 15), "#e4e0da"]],
    over: [
      ["M25 52C18 10 82 10 75 52Q66 44 50 31 34 44 25 52z", "#e4e0da"],
      ["M36 77l14 13 14-13 9 4-23 22-23-22z", "#fffaf0"],
    ],
    flower: "translate(58 14) scale(.3)",
  },
  {
    // Mai, a girl with two buns
    ground: "#2f8a57",
    robe: "#f6c431",
    behind: [[disc(11, 24, 24) + disc(11, 76, 24), INK]],
    over: [["M25 54C16 8 84 8 75 54L70 41H30z", INK]],
    flower: "translate(60 8) scale(.34)",
  },
  {
    // Đào, in a turban
    ground: "#2e6f96",
    robe: "#e8587c",
    behind: [["M18 42C14 0 86 0 82 42q-2 12-10 14H28q-8-2-10-14z", "#b3261e"]],
    over: [["M26 54C18 12 82 12 74 54Q68 40 50 32 32 40 26 54z", INK], ["M50 89q12 2 18 12"]],
    flower: "translate(8 10) scale(.34)",
  },
  {
    // Sen, an old man in a leaf hat
    ground: "#a83232",
    robe: "#2f7a4d",
    behind: [],
    over: [
      ["M42 73q8 4 16 0-1 14-8 22-7-8-8-22z", "#fffaf0"],
      ["M6 41 50 5l44 36q-44 6-88 0z", "#f3dc9a"],
      ["M28 24q22 5 44 0"],
    ],
    flower: "translate(62 72) scale(.26)",
  },
];

/**
 * Returns the portrait of the CPU that plays a seat.
 * @param {number} seat
 */
export function cpuPortrait(seat) {
  const { ground, robe, behind, over, flower } = CHARACTERS[seat];
  const paths = [...inked(...behind, ...bust(robe)), CHEEKS, ...inked(...over), ...MOODS, ...flowerPaths(seat, flower)];
  return drawing("portrait character", { d: "M-9-9h118v118H-9z", fill: ground }, ...paths);
}
