// Creates the parts that a game's rules page is written with.

import { el, split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { tableAddress } from "../shared/table-address.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/**
 * Draws cards in a fan.
 * @param {import("../table/types.js").Deck} deck
 * @param {string} cards
 */
export function fan(deck, cards) {
  const faces = split(cards).map((card) => el("span", {}, deck.face(card)));
  return el("div.fan", { role: "img", "aria-label": split(cards).map(deck.name).join(", ") }, faces);
}

/**
 * Draws a row of pictures with captions.
 * @param {...[HTMLElement, string]} figures each picture, and the key of its caption
 */
export function pictures(...figures) {
  const figure = (/** @type {[HTMLElement, string]} */ [picture, key]) =>
    el("figure", {}, picture, el("figcaption", {}, say(key)));
  return el("div.pictures", {}, figures.map(figure));
}

/**
 * Creates a section with a heading.
 * @param {string} key of the heading
 * @param {...(string | HTMLElement)} parts a string is the key of a paragraph
 */
export function section(key, ...parts) {
  const content = parts.map((part) => (typeof part === "string" ? el("p", {}, say(part)) : part));
  return el("section", {}, el("h2", {}, say(key)), content);
}

/**
 * Creates a bulleted list of phrases.
 * @param {...string} keys
 */
export function list(...keys) {
  const items = keys.map((key) => el("li", {}, say(key)));
  return el("ul", {}, items);
}

/**
 * Creates a table with a row of headings.
 * @param {string[]} keys of the columns' headings
 * @param {Child[][]} rows
 */
export function grid(keys, rows) {
  const head = keys.map((key) => el("th", { scope: "col" }, say(key)));
  const row = (/** @type {Child[]} */ cells) => cells.map((cell) => el("td", {}, cell));
  const body = rows.map((cells) => el("tr", {}, row(cells)));
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body));
}

/**
 * Creates the button that leads back to the game's table.
 * @param {string} game
 */
export function toTable(game) {
  return el("p", {}, el("a.button.main", { href: tableAddress(game) }, say("to_table")));
}

/**
 * Creates a question that the odds page answers, followed by a link to that page.
 * @param {string} question its key
 * @param {string} link the key of the link's words
 */
export function oddsLink(question, link) {
  return el("p", {}, `${say(question)} `, el("a", { href: "/odds" }, say(link)), ".");
}

/**
 * Says which rules the page describes, and whether those in the address were refused.
 * @param {import("./selected-rules.js").SelectedRules} rules
 */
export function houseRules({ book, text, unknown }) {
  const mistake = unknown && `${say("rules.unknown", { rules: unknown })} `;
  return el("p.house", {}, mistake, say("rules.described", { rules: book.describe(text) }));
}
