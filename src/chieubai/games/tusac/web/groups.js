// Draws and names Tứ Sắc's groups, and shows how their lệnh add up to a payment.

import { el, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { cardNames, chip, deck } from "./cards.js";
import { isTraditional } from "./variants.js";

/** @typedef {import("./scene.js").ShownGroup} Group */

/**
 * Draws a group on the mat. Where room is short, like pieces overlap under one name, and a run is stacked.
 * @param {string} cards
 */
export function groupElement(cards) {
  const alike = new Set(split(cards).map(([piece]) => piece)).size === 1;
  const mixed = new Set(split(cards).map(([, colour]) => colour)).size > 1;
  return el(
    `span.group.${alike ? "alike" : "run"}.${mixed ? "mixed" : ""}`,
    { role: "img", "aria-label": cardNames(cards) },
    split(cards).map(chip),
  );
}

/**
 * Names a group's kind.
 * @param {Group} groupElement
 */
export function groupName({ cards, kind }) {
  if (kind === "run") return say(cards[0] === "K" ? "group.court" : "group.army");
  return say(kind === "pair" && cards[0] === "K" ? "group.generals" : `group.${kind}`);
}

/**
 * Lists a hand group by group, with each group's lệnh if it is `counted`.
 * @param {Group[]} groups
 * @param {boolean} counted
 */
export function groupList(groups, counted = true) {
  const rows = (counted ? [...groups].sort((a, b) => b.lenh - a.lenh) : groups).map((each) =>
    el(
      "li",
      {},
      deck.row(each.cards),
      el("span.what", {}, groupName(each)),
      counted && el("strong.lenh", {}, String(each.lenh)),
    ),
  );
  return el("ul.group-list", {}, rows);
}

/**
 * Writes a hand's lệnh as a sum, such as "3 + 1 + 1 = 5 lệnh".
 * @param {{groups: Group[], lenh: number}} hand
 */
export function lenhSum({ groups, lenh }) {
  const parts = groups
    .map((each) => each.lenh)
    .filter(Boolean)
    .sort((a, b) => b - a);
  return `${parts.length > 1 ? `${parts.join(" + ")} = ` : ""}${say("lenh", { count: lenh })}`;
}

/**
 * Says how the lệnh become the coins that each other player pays.
 * @param {{lenh: number, doubled: boolean, payment: number}} hand
 * @param {string} rules
 */
export function paymentFormula({ lenh, doubled, payment }, rules) {
  const traditional = isTraditional(rules);
  const formula = `${doubled ? "2 × " : ""}${traditional ? `(${lenh} + 3) + 10` : lenh}`;
  const sums = doubled || traditional ? `${formula} = ${payment}` : String(payment);
  return `${doubled ? `${say("doubled")} ` : ""}${say("each_pays", { sums })}`;
}
