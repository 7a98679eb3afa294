import { el, split } from "../../web/shared/dom.js";
import { language, say, sayIn } from "../../web/shared/words.js";
import { prefs } from "./prefs.js";

export const PIECES = [..."KAERCHP"];
export const COLOURS = [..."gywr"];

const WARM = "帥仕相俥炮傌兵"; // on red and yellow
const COOL = "將士象車包馬卒";

const naming = () => (prefs.vietnameseNames ? "vi" : language);

/**
 * Part of the picture, so its words are attributes and not text.
 * @param {string} spec
 * @param {string} card
 */
function strip(spec, card) {
  const character = ("ry".includes(card[1]) ? WARM : COOL)[PIECES.indexOf(card[0])];
  return el(
    `span.${spec}.strip.${card[0]}.${card[1]}`,
    { "aria-hidden": "true", "data-character": character },
    el("span.label", { "data-en": sayIn("en", `piece.${card[0]}`), "data-vi": sayIn("vi", `piece.${card[0]}`) }),
    el("span.colour-mark"),
  );
}

/** @param {string} card */
export const chip = (card) => strip("tile", card);

/**
 * A group on the mat. Where room is short, like pieces overlap under one name, and a run is stacked.
 * @param {string} cards
 */
export function group(cards) {
  const alike = new Set(split(cards).map(([piece]) => piece)).size === 1;
  return el(
    `span.group.${alike ? "alike" : "run"}`,
    { role: "img", "aria-label": names(cards) },
    split(cards).map(chip),
  );
}

/** @type {import("../../web/table/types.js").Deck} */
export const deck = {
  name: (card) => {
    const piece = sayIn(naming(), `piece.${card[0]}`);
    return say("piece", { piece: naming() === "en" ? piece.toLowerCase() : piece, colour: say(`colour.${card[1]}`) });
  },
  face: (card) => strip("card", card),
  row: (cards) => el("span.cards.tiles", { role: "img", "aria-label": names(cards) }, split(cards).map(chip)),
};

/** @param {string} cards */
export function names(cards) {
  return split(cards).map(deck.name).join(", ");
}

/**
 * All 28 cards, a colour to a row.
 * @param {(card: string) => HTMLElement} cell
 */
export function deckGrid(cell) {
  return el(
    "div.deck-grid",
    {},
    COLOURS.flatMap((colour) => PIECES.map((piece) => cell(piece + colour))),
  );
}

/** @typedef {import("./scene.js").ShownGroup} Group */

/** @param {Group} group */
export function groupName({ cards, kind }) {
  if (kind === "run") return say(cards[0] === "K" ? "group.court" : "group.army");
  return say(kind === "pair" && cards[0] === "K" ? "group.generals" : `group.${kind}`);
}

/**
 * A hand laid out group by group, with its lệnh added up.
 * @param {Group[]} groups
 * @param {boolean} counted
 */
export function tally(groups, counted = true) {
  const rows = (counted ? [...groups].sort((a, b) => b.lenh - a.lenh) : groups).map((each) =>
    el(
      "li",
      {},
      deck.row(each.cards),
      el("span.what", {}, groupName(each)),
      counted && el("strong.lenh", {}, String(each.lenh)),
    ),
  );
  return el("ul.tally", {}, rows);
}

/** @param {{groups: Group[], lenh: number}} hand */
export function sum({ groups, lenh }) {
  const parts = groups
    .map((each) => each.lenh)
    .filter(Boolean)
    .sort((a, b) => b - a);
  return `${parts.length > 1 ? `${parts.join(" + ")} = ` : ""}${say("lenh", { count: lenh })}`;
}

/**
 * How the lệnh become coins.
 * @param {{lenh: number, doubled: boolean, payment: number}} hand
 * @param {string} rules
 */
export function working({ lenh, doubled, payment }, rules) {
  const traditional = isTraditional(rules);
  const formula = `${doubled ? "2 × " : ""}${traditional ? `(${lenh} + 3) + 10` : lenh}`;
  const sums = doubled || traditional ? `${formula} = ${payment}` : String(payment);
  return `${doubled ? `${say("doubled")} ` : ""}${say("each_pays", { sums })}`;
}

/** @param {string} rules whether their way of play is the traditional one, as every rule set's is but the first */
export function isTraditional(rules) {
  return !rules.startsWith("standard");
}

/** @param {string} rules */
export const wayOf = (rules) => (isTraditional(rules) ? "traditional" : "standard");
