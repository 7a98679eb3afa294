// Draws Sâm lốc's How to play page, which follows the selected house rules.

import { cards, FILES, versus } from "../../web/climbing/rules-page-parts.js";
import { list, oddsLink, openRulesPage, pictures, playMoney, section } from "../../web/pages/rules-page-parts.js";

/** @typedef {Record<string, string>} Settings */

/** @param {Settings} rules */
function differences({ low_runs, last_two, must_block }) {
  return section(
    "learn.differences",
    list(
      "learn.differences.cards",
      `learn.differences.sets.${low_runs}`,
      "learn.differences.sam",
      `learn.differences.twos.${last_two}`,
      "learn.differences.end",
      ...(must_block === "on" ? ["learn.differences.den"] : []),
    ),
  );
}

/** @param {Settings} rules */
function sets({ low_runs }) {
  return section(
    "learn.sets",
    pictures(
      [cards("7D"), "learn.sets.single"],
      [cards("8S 8H"), "learn.sets.pair"],
      [cards("JS JC JD"), "learn.sets.triple"],
      [cards("6S 6C 6D 6H"), "learn.sets.four"],
      [cards("5D 6S 7H 8C"), "learn.sets.straight"],
    ),
    "learn.sets.beating",
    `learn.low_runs.${low_runs}`,
    ...(low_runs === "on" ? [pictures([versus("2S 3D 4C", "learn.beats", "AH 2C 3S"), "learn.low_runs.example"])] : []),
  );
}

/** @param {Settings} rules */
function instantWins({ instant_wins }) {
  if (instant_wins === "off") return section("learn.instant", "learn.instant.off");
  return section(
    "learn.instant",
    "learn.instant.text",
    pictures(
      [cards("4S 5H 6C 7S 8D 9C TH JS QD KC"), "learn.instant.ten_straight"],
      [cards("2S 2C 2D 2H"), "learn.instant.four_twos"],
      [cards("3D 4H 5D 7D 8H 9D TH QH KD AH"), "learn.instant.one_colour"],
      [cards("4S 4C 4H 7S 7D 7H JC JD JH"), "learn.instant.three_triples"],
      [cards("3S 3H 5C 5D 8S 8D TC TH QS QH"), "learn.instant.five_pairs"],
    ),
    oddsLink("learn.odds.text", "learn.odds"),
  );
}

/** @param {import("../../web/pages/selected-rules.js").SelectedRules} selectedRules */
function sections({ settings: rules }) {
  return [
    differences(rules),
    section(
      "learn.cards",
      "learn.cards.text",
      pictures([cards("3S 4D 5C 6H 7S 8D 9C TH JS QD KC AH 2S"), "learn.cards.ranks"]),
    ),
    sets(rules),
    section("learn.sam", list("learn.sam.ask", "learn.sam.made", `learn.sam.blocked.${rules.blocked}`)),
    section(
      "learn.rounds",
      list("learn.rounds.first", "learn.rounds.answer", "learn.rounds.pass", `learn.last_two.${rules.last_two}`),
    ),
    section(
      "learn.cuts",
      pictures([versus("9S 9C 9D 9H", "learn.cuts.verb", "2H"), "learn.cuts.example"]),
      `learn.cuts.${rules.prices}`,
      `learn.pair_of_twos.${rules.pair_of_twos}`,
    ),
    section("learn.coins", list("learn.coins.cards", `learn.coins.${rules.prices}`, "learn.coins.purse")),
    section("learn.den", `learn.den.${rules.must_block}`),
    instantWins(rules),
    section(
      "learn.advice",
      list("learn.advice.count", "learn.advice.twos", "learn.advice.frozen", "learn.advice.block"),
    ),
    section("learn.table", list("learn.table.lift", "learn.table.sort", "learn.table.hint", "learn.table.fair")),
    playMoney(),
  ];
}

export const open = () => openRulesPage("samloc", FILES, sections);
