// Creates the pictures that the climbing games' rules pages are written with.

import { fan } from "../pages/rules-page-parts.js";
import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { deck } from "./deck.js";

export const FILES = [...deck.files, "climbing/rules.json"];

/** Draws cards in a fan. */
export const cards = (/** @type {string} */ text) => fan(deck, text);

/**
 * Draws one set beating another.
 * @param {string} over
 * @param {string} verb the key of the word between them
 * @param {string} under
 */
export function versus(over, verb, under) {
  return el("div.versus", {}, cards(over), el("span", {}, say(verb)), cards(under));
}
