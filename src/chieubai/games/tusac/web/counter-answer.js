// Puts the counter's answer into words and cards.

import { el, split } from "../../web/shared/dom.js";
import { hasPhrase, say } from "../../web/shared/i18n.js";
import { cardNames, deck } from "./cards.js";
import { groupList, groupName, lenhSum, paymentFormula } from "./groups.js";
import { isTraditional } from "./variants.js";

/**
 * Sums the answer up in a line.
 * @param {any} answer
 * @returns {string}
 */
export function headline(answer) {
  if (answer.code) return refusalText(answer);
  if (!answer.complete) return say(answer.rubbish ? "count.incomplete" : "count.one_more", { count: answer.rubbish });
  return say(answer.below_minimum ? "count.below" : "count.complete", answer);
}

/**
 * Shows what each part of a typed hand was understood as.
 * @param {{typed: string, cards: string, place: string}[]} items
 */
export function readBack(items) {
  if (!items.length) return [];
  const rows = items.map(({ typed, cards, place }) =>
    el(
      "li",
      { "data-place": place },
      deck.row(cards),
      el("span.typed", {}, typed),
      place !== "held" && el("strong", {}, say(`count.${place}`)),
    ),
  );
  const count = items.flatMap(({ cards }) => split(cards)).length;
  return [el("p.total", {}, say("count.read_as", { count })), el("ul", {}, rows)];
}

/** @param {{code: string, details: Record<string, string | number>}} refusal */
function refusalText({ code, details }) {
  if (code === "wrong_count" && Number(details.count) < 20) return say("count.so_far", details);
  if (!hasPhrase(`fault.${code}`)) return say("fault.other");
  return say(`fault.${code}`, { ...details, cards: cardNames(String(details.cards ?? "")) });
}

/**
 * Shows a complete hand's groups and payment, or an incomplete one's rubbish and waits.
 * @param {any} answer
 * @param {string} rules
 * @param {string} taken the winning card, if it is marked as taken
 */
export function details(answer, rules, taken) {
  if (answer.code) return [];
  if (answer.complete) {
    const how = taken ? "count.as_taken" : isTraditional(rules) ? "count.as_dealt" : "count.as_drawn";
    const pay = !answer.below_minimum && el("p.total", {}, paymentFormula(answer, rules));
    return [
      groupList(answer.groups),
      el("p.total", {}, lenhSum(answer)),
      pay,
      el("p.small", {}, say(how, { cards: cardNames(taken) })),
    ];
  }
  const wanted = (/** @type {string[]} */ cards) => el("span.wanted", {}, cards.map(deck.row));
  const swaps = Object.entries(answer.swaps ?? {}).map(([card, waits]) =>
    el("li", {}, `${say("count.discard")} `, deck.row(card), ` ${say("count.then_wait")} `, wanted(waits)),
  );
  const waits = answer.waits?.length > 0 && el("p.total", {}, `${say("count.waits")} `, wanted(answer.waits));
  return [
    answer.loose && el("p.total", {}, `${say("count.rubbish")} `, wanted(split(answer.loose))),
    waits || (swaps.length ? el("ul", {}, swaps) : el("p", {}, say("count.far"))),
    groupList(answer.groups),
  ];
}

/**
 * Says whether the total that the player claimed is right, and what may have been miscounted.
 * @param {any} answer
 */
export function claimCheck({ claim }) {
  if (!claim) return [];
  if (claim.right) return [el("p.total", {}, say("claim.right", claim))];
  const slips = claim.slips.map((/** @type {any} */ slip) => {
    const text = say(`slip.${slip.slip}`, { ...slip, group: slip.cards && groupName(slip) });
    return el("li", {}, `${text} `, slip.cards && deck.row(slip.cards));
  });
  return [
    el("p.fault", {}, say(claim.even ? "claim.even" : "claim.wrong", claim)),
    el("p", {}, say(slips.length ? "claim.perhaps" : "claim.no_slip")),
    slips.length > 0 && el("ul", {}, slips),
  ];
}
