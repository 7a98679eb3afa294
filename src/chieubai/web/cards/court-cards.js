// Draws the court cards: a scholar in his winged cap, a queen in her turban, and a bearded king. Each wears the suit's
// colour.

import { disc, drawing } from "../shared/drawings.js";
import { bust, CHEEKS, EYES, INK, inked } from "../shared/portraits.js";

const [GOLD, JADE, SUIT] = ["#f0bd3a", "#2f8a57", "currentColor"];

/** @type {Record<string, {behind: [string, string?][], over: [string, string?][]}>} */
const COURT = {
  J: {
    behind: [["M3 30q10-10 26-1v8Q13 44 3 30zm94 0q-10-10-26-1v8q16 7 26-7z", JADE]],
    over: [
      ["M26 42V27q2-7 10-8 0-15 14-15t14 15q8 1 10 8v15q-24-9-48 0z", JADE],
      [disc(4.5, 50, 25), GOLD],
      ["M44 63q6 5 12 0"],
    ],
  },
  Q: {
    behind: [
      ["M22 44q-6 22 4 36h48q10-14 4-36z", INK],
      [disc(36, 50, 37), GOLD],
      [disc(29, 50, 40), SUIT],
    ],
    over: [
      ["M26 54C18 12 82 12 74 54Q68 40 50 32 32 40 26 54z", INK],
      ["M45 64q5-3 10 0-5 6-10 0z", "#c4161c"],
      ["M31 79q19 22 38 0l6 3q-25 30-50 0z", GOLD],
    ],
  },
  K: {
    behind: [],
    over: [
      ["M35 67q15 9 30 0-1 20-15 31-14-11-15-31z", "#fffaf0"],
      ["M33 68q7-11 17-7 10-4 17 7-9-4-17-3-8-1-17 3z", INK],
      ["M25 40 17 9l18 13L50 2l15 20L83 9l-8 31q-25-6-50 0z", GOLD],
      [disc(4.5, 50, 26), SUIT],
    ],
  },
};

/**
 * Returns the portrait for a jack, queen or king, and null for any other rank.
 * @param {string} rank
 */
export function court(rank) {
  if (!(rank in COURT)) return null;
  const { behind, over } = COURT[rank];
  return drawing("portrait court", ...inked(...behind, ...bust(SUIT)), CHEEKS, EYES, ...inked(...over));
}
