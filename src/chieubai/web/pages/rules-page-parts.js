// Creates the parts that a game's rules page is written with.

import { el, split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { tableAddress } from "../shared/table-address.js";
import { openPage } from "../shared/text-page.js";
import { SelectedRules } from "./selected-rules.js";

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
 * Creates a question that the odds page answers, followed by a link to that page.
 * @param {string} question its key
 * @param {string} link the key of the link's words
 */
export function oddsLink(question, link) {
  return el("p", {}, `${say(question)} `, el("a", { href: "/odds" }, say(link)), ".");
}

/** Creates the reminder that coins are play money. */
export function playMoney() {
  return el("p", {}, el("strong", {}, say("play_money")));
}

/**
 * Says which rules the page describes, and whether those in the address were refused.
 * @param {SelectedRules} rules
 */
function houseRules({ book, text, unknown }) {
  const mistake = unknown && `${say("rules.unknown", { rules: unknown })} `;
  return el("p.house", {}, mistake, say("rules.described", { rules: book.describe(text) }));
}

/**
 * Opens a game's rules page: its title and aim, the rules that it describes, its sections, and the way to the table.
 * @param {string} game
 * @param {string[]} files its deck's files, and any others that it needs besides its `rules.json`
 * @param {(rules: SelectedRules) => Child[]} sections draws them
 */
export function openRulesPage(game, files, sections) {
  const toTable = (/** @type {string} */ kind) => el(`a.button.${kind}`, { href: tableAddress(game) }, say("to_table"));
  const draw = (/** @type {SelectedRules} */ rules) => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("learn")),
      el("p", {}, say(`${game}.aim`)),
      el("p.buttons", {}, el("a.button.main", { href: `/${game}/learn` }, say("learn.guided")), toTable("")),
      houseRules(rules),
      sections(rules),
      el("p", {}, toTable("main")),
    ),
  ];
  return openPage([...files, "pages/rules-page.json", `${game}/rules.json`], draw, SelectedRules.of(game));
}
