// Draws what a list shows while it is empty: the CPUs, waiting, and a line that says what will come.

import { el } from "../shared/dom.js";
import { framed } from "../shared/faces.js";
import { cpuPortrait } from "../shared/portraits.js";

/** @param {string} words */
export function nothingYet(words) {
  const faces = [0, 1, 3].map((seat) => framed(cpuPortrait(seat)));
  return el("div.nothing-yet", {}, el("span", {}, faces), el("p", {}, words));
}
