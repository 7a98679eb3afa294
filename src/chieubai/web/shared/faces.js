// Draws the faces that people choose for themselves, in the manner of the CPUs' portraits.

import { el } from "./dom.js";
import { disc, drawing, flower } from "./drawings.js";
import { bust, CHEEKS, INK, inked, MOODS } from "./portraits.js";

/** @typedef {[d: string, fill?: string]} Shape */

const [GREY, WHITE] = ["#e4e0da", "#fffaf0"];
/** @type {Shape} */
const GLASSES = [`${disc(8.5, 40, 51)}${disc(8.5, 60, 51)}`];
/** @type {Shape} */
const COLLAR = ["M38 78l12 12 12-12-4 22H42z", WHITE];
const SHORT_HAIR = "M26 50C18 10 82 10 74 50l-5-13q-20 2-30-6-4 6-9 8z";
const PARTED_HAIR = "M26 54C18 12 82 12 74 54Q66 44 50 30 34 44 26 54z";
const ANIMAL_HEAD = "M20 52c0-36 60-36 60 0 0 20-14 28-30 28S20 72 20 52z";

/**
 * A face's number is its place here, from 1, and is stored. So add new ones at the end.
 * @type {{name: string, ground: string, robe: string, behind?: Shape[], over: Shape[]}[]}
 */
export const FACES = [
  {
    name: "grandmother",
    ground: "#7a4a9c",
    robe: "#2e6f96",
    behind: [[disc(10, 50, 14), GREY]],
    over: [[PARTED_HAIR, GREY], GLASSES, COLLAR],
  },
  {
    name: "grandfather",
    ground: "#2f8a57",
    robe: "#27406e",
    over: [
      ["M24 42V24q26-16 52 0v18Q50 28 24 42z", "#27406e"],
      ["M25 33q25-14 50 0"],
      ["M40 73q10 5 20 0-2 14-10 22-8-8-10-22z", WHITE],
    ],
  },
  {
    name: "aunt",
    ground: "#e0a82e",
    robe: "#b3261e",
    behind: [["M20 88C8 0 92 0 80 88z", INK]],
    over: [
      ["M26 56C18 12 82 12 74 56Q70 40 60 31 46 42 26 56z", INK],
      [disc(3, 26, 64) + disc(3, 74, 64), "#f6c431"],
    ],
  },
  {
    name: "uncle",
    ground: "#2e6f96",
    robe: "#d98a3d",
    over: [[SHORT_HAIR, INK], ["M41 60q9-6 18 0-9-2-18 0z", INK], COLLAR],
  },
  {
    name: "young_woman",
    ground: "#3a9aa0",
    robe: WHITE,
    behind: [["M24 40q-6 26-2 46h56q4-20-2-46z", INK]],
    over: [["M4 40 50 4l46 36q-46 6-92 0z", "#f3dc9a"], ["M27 44q2 34 23 36 21-2 23-36"]],
  },
  { name: "young_man", ground: "#c9511c", robe: "#2f7a4d", over: [[SHORT_HAIR, INK], GLASSES] },
  {
    name: "girl",
    ground: "#e8587c",
    robe: "#f6c431",
    behind: [["M26 36C4 40 6 66 12 76c12-8 18-20 14-40zM74 36c22 4 20 30 14 40-12-8-18-20-14-40z", INK]],
    over: [
      ["M25 52C16 8 84 8 75 52l-5-12H30z", INK],
      [disc(5, 24, 36) + disc(5, 76, 36), "#b3261e"],
    ],
  },
  {
    name: "boy",
    ground: "#4f86c6",
    robe: "#b3261e",
    over: [
      ["M38 24q12-12 24 0-2 12-12 18-10-6-12-18z", INK],
      [disc(6, 50, 93), "#f6c431"],
    ],
  },
  {
    name: "cat",
    ground: "#b3261e",
    robe: "#f0b35a",
    over: [
      ["M22 44 20 12l24 14h12l24-14-2 32z", "#f0b35a"],
      [ANIMAL_HEAD, "#f0b35a"],
      ["M8 56l20 4M8 68l20-3m64-9-20 4m20 8-20-3M44 28v8m12-8v8"],
    ],
  },
  {
    name: "pig",
    ground: "#e0a82e",
    robe: "#f7b6b0",
    over: [
      ["M36 28 10 20q0 20 14 26zM64 28l26-8q0 20-14 26z", "#ee8f7a"],
      [ANIMAL_HEAD, "#f7b6b0"],
      ["M41 58a9 4 0 0 1 18 0 9 4 0 0 1-18 0z", "#ee8f7a"],
    ],
  },
  {
    name: "buffalo",
    ground: "#6aa84f",
    robe: "#8d8f9c",
    over: [
      ["M34 34C8 38 2 16 16 6c-2 14 10 18 34 18S86 20 84 6c14 10 8 32-18 28z", WHITE],
      [ANIMAL_HEAD, "#8d8f9c"],
      ["M32 68a18 12 0 0 1 36 0 18 12 0 0 1-36 0z", "#d9c7b0"],
    ],
  },
];

/**
 * Returns the drawing of a chosen face. Someone who has chosen none has their seat's flower.
 * @param {number | undefined} number
 * @param {number} seat
 */
export function personPortrait(number, seat) {
  const chosen = FACES[Number(number) - 1];
  if (!chosen) return flower(seat);
  const { ground, robe, behind = [], over } = chosen;
  const paths = [...inked(...behind, ...bust(robe)), CHEEKS, ...inked(...over), ...MOODS];
  return drawing("portrait character", { d: "M-9-9h118v118H-9z", fill: ground }, ...paths);
}

/**
 * Draws a portrait in its round frame.
 * @param {SVGElement} portrait
 * @param {string} mood "glad" or "upset", if it isn't calm
 */
export function framed(portrait, mood = "") {
  return el("span.avatar", { "data-mood": mood }, portrait);
}
