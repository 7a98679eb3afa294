// Draws Mậu binh's How to play page, which follows the selected house rules.

import {
  fan,
  grid,
  list,
  oddsLink,
  openRulesPage,
  pictures,
  playMoney,
  section,
} from "../../web/pages/rules-page-parts.js";
import { say } from "../../web/shared/i18n.js";
import { deck } from "./cards.js";

/** @typedef {Record<string, string>} Settings */

const KINDS = [
  ["9H 8H 7H 6H 5H", "straight_flush"],
  ["7S 7C 7D 7H KS", "four"],
  ["QS QD QH 4C 4D", "full_house"],
  ["KC TC 8C 5C 2C", "flush"],
  ["TD 9S 8H 7C 6D", "straight"],
  ["5S 5D 5H JC 3D", "three"],
  ["JS JH 6C 6D AS", "two_pairs"],
  ["8C 8D KH 9S 4S", "pair"],
  ["AD QC 9H 6S 3C", "high_card"],
];
/** @type {[string, number, number, number][]} what each kind wins in the front, the middle and the back; 0 if it can't be there */
const PRICES = [
  ["three", 3, 1, 1],
  ["full_house", 0, 2, 1],
  ["four", 0, 8, 4],
  ["straight_flush", 0, 10, 5],
];

/** @param {Settings} rules */
function comparing({ bonuses, sweep, players, aces }) {
  const price = (/** @type {number} */ chi) => (chi ? String(chi > 1 && bonuses === "double" ? 2 * chi : chi) : "–");
  const rows = PRICES.map(([kind, ...chi]) => [say(`learn.kind.${kind}`), ...chi.map(price)]);
  const ofFour = players === "4" ? [`learn.sweep_all.${sweep}`, ...(aces === "on" ? ["learn.aces"] : [])] : [];
  return section(
    "learn.comparing",
    "learn.comparing.text",
    grid(["learn.winning_row", "learn.front", "learn.middle", "learn.back"], rows),
    list(`learn.sweep.${sweep}`, ...ofFour, "learn.winner", "learn.coins.purse"),
  );
}

/** @param {Settings} rules */
function instantWins({ instant_wins }) {
  if (instant_wins === "off") return section("learn.instant", "learn.instant.off");
  const ways = ["dragon_flush", "dragon", "five_pairs_and_three", "six_pairs", "three_flushes", "three_straights"];
  return section(
    "learn.instant",
    "learn.instant.text",
    list(...ways.map((way) => `learn.instant.${way}`)),
    oddsLink("learn.odds.text", "learn.odds"),
  );
}

/** @param {import("../../web/pages/selected-rules.js").SelectedRules} selectedRules */
function sections({ settings: rules }) {
  /** @type {[HTMLElement, string][]} */
  const kinds = KINDS.map(([cards, kind]) => [fan(deck, cards), `learn.kind.${kind}`]);
  return [
    section(
      "learn.setting",
      "learn.setting.text",
      pictures(
        [fan(deck, "7D 7H 4S"), "learn.setting.front"],
        [fan(deck, "JS JD 9C 9H 3C"), "learn.setting.middle"],
        [fan(deck, "KS KD KH QC QH"), "learn.setting.back"],
      ),
      `learn.foul.${rules.foul}`,
    ),
    section("learn.rows", "learn.rows.text", pictures(...kinds), "learn.rows.ties", `learn.wheel.${rules.wheel}`),
    comparing(rules),
    instantWins(rules),
    section(
      "learn.advice",
      list("learn.advice.even", "learn.advice.front", "learn.advice.split", "learn.advice.sweep"),
    ),
    section("learn.table", list("learn.table.swap", "learn.table.sort", "learn.table.ready", "learn.table.fair")),
    playMoney(),
  ];
}

export const open = () => openRulesPage("maubinh", deck.files, sections);
