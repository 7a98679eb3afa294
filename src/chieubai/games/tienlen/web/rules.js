// Draws Tiến lên's How to play page, which follows the selected house rules.

import { deck } from "../../web/climbing/deck.js";
import { cards, FILES, versus } from "../../web/climbing/rules-page-parts.js";
import { grid, list, oddsLink, openRulesPage, pictures, playMoney, section } from "../../web/pages/rules-page-parts.js";
import { el } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";

/**
 * @param {string} key
 * @param {string} example
 * @param {number} value
 */
function bomb(key, example, value) {
  return [el("div", {}, el("strong", {}, say(key)), el("div", {}, deck.row(example))), say(`${key}.cuts`), `${value}`];
}

/** @param {boolean} northern */
function sets(northern) {
  if (northern) {
    return section(
      "learn.sets",
      pictures(
        [cards("7D"), "learn.sets.single"],
        [cards("8D 8H"), "learn.northern.pair"],
        [cards("JS JC JD"), "learn.sets.triple"],
        [cards("6S 6C 6D 6H"), "learn.sets.four"],
        [cards("5C 6C 7C 8C"), "learn.northern.straight"],
      ),
      "learn.sets.beating",
      "learn.northern.follow",
      pictures([versus("9H", "learn.beats", "5H"), "learn.northern.example"]),
    );
  }
  return section(
    "learn.sets",
    pictures(
      [cards("7D"), "learn.sets.single"],
      [cards("8S 8H"), "learn.sets.pair"],
      [cards("JS JC JD"), "learn.sets.triple"],
      [cards("6S 6C 6D 6H"), "learn.sets.four"],
      [cards("5D 6S 7H 8C"), "learn.sets.straight"],
      [cards("4S 4D 5C 5H 6S 6H"), "learn.sets.pairs"],
    ),
    "learn.sets.beating",
    pictures([versus("9C 9H", "learn.beats", "9S 9D"), "learn.sets.example"]),
  );
}

/** @param {Record<string, string>} rules */
function cuts({ follow_suit, stacked_cuts, instant_wins }) {
  const northern = follow_suit === "on";
  const bombs = [
    bomb("learn.three_pairs", "4S 4D 5C 5H 6S 6H", 30),
    bomb("learn.four", "9S 9C 9D 9H", 40),
    bomb("learn.four_pairs", "7S 7D 8C 8H 9S 9H TC TD", 50),
  ];
  return section(
    "learn.cuts",
    northern ? "learn.northern.cuts" : "learn.cuts.text",
    pictures([versus(northern ? "9S 9C 9D 9H" : "4S 4D 5C 5H 6S 6H", "learn.cuts.verb", "2H"), "learn.cuts.example"]),
    ...(northern ? [] : [grid(["learn.bomb", "learn.bomb.cuts", "learn.bomb.worth"], bombs)]),
    "learn.cuts.stack",
    `learn.stacked_cuts.${stacked_cuts}`,
    "learn.cuts.limits",
    northern ? "learn.northern.safe" : "learn.cuts.safe",
    // Where instant wins count, these sets win before they can be played.
    ...(!northern && instant_wins === "off" ? ["learn.cuts.rare"] : []),
  );
}

/** @param {Record<string, string>} rules */
function coins({ scoring, players, last_two, must_block }) {
  const places = [`learn.places.${players}`, "learn.coins.stuck", "learn.coins.frozen"];
  if (players !== "2") places.push(`learn.frozen.${players}`);
  return section(
    "learn.coins",
    list(
      ...(scoring === "places" ? places : [`learn.scoring.${scoring}`, "learn.scoring.stuck"]),
      ...(last_two === "loses" ? ["learn.last_two"] : []),
      ...(must_block === "on" ? ["learn.must_block"] : []),
      "learn.coins.purse",
    ),
  );
}

/** @param {Record<string, string>} rules */
function instantWins({ instant_wins: which, follow_suit }) {
  if (which === "off") return section("learn.instant", "learn.instant.off");
  const hands = [
    ["2S 2C 2D 2H", "four_twos"],
    ["3D 4S 5H 6C 7S 8D 9C TH JS QD KC AH", "dragon"],
    ["3S 3H 5C 5D 8S 8D TC TH QS QH AC AD", "six_pairs"],
    ["6S 6H 7C 7D 8S 8D 9C 9H TS TH", "five_pairs_run"],
    ["7S 7C 7H 8S 8D 8H 9C 9D 9H", "three_triples_run"],
    ["4S 4C 4H 7S 7D 7H JC JD JH KS KC KD", "four_triples"],
    ["5S 5C 5D 5H QS QC QD QH", "two_fours"],
    ["3D 4H 5D 5H 7D 8H 9D TD TH QH KD AH 2D", "one_colour"],
    ["3S 3C 3D 3H", "four_threes"],
  ].slice(0, which === "extended" ? undefined : 4);
  /** @type {[HTMLElement, string][]} */
  const figures = hands.map(([hand, way]) => [cards(hand), `learn.instant.${way}`]);
  const suits = follow_suit === "on" ? ["learn.northern.instant"] : [];
  return section(
    "learn.instant",
    "learn.instant.text",
    pictures(...figures),
    ...suits,
    oddsLink("learn.odds.text", "learn.odds"),
  );
}

/** @param {import("../../web/pages/selected-rules.js").SelectedRules} selectedRules */
function sections({ settings: rules }) {
  const noLateCut = rules.late_cut === "off" || (rules.late_cut === "four_pairs" && rules.follow_suit === "on");
  return [
    section(
      "learn.cards",
      "learn.cards.text",
      pictures(
        [cards("3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS 2S"), "learn.cards.ranks"],
        [cards("9S 9C 9D 9H"), "learn.cards.suits"],
      ),
    ),
    sets(rules.follow_suit === "on"),
    section(
      "learn.rounds",
      list(
        rules.players === "4" ? "learn.rounds.first" : "learn.rounds.first_of_few",
        "learn.rounds.answer",
        noLateCut ? "learn.rounds.pass" : `learn.late_cut.${rules.late_cut}`,
        rules.scoring === "places" ? "learn.rounds.end" : "learn.rounds.end_at_first",
      ),
    ),
    cuts(rules),
    coins(rules),
    instantWins(rules),
    section("learn.advice", list("learn.advice.low", "learn.advice.twos", "learn.advice.long", "learn.advice.block")),
    section("learn.table", list("learn.table.lift", "learn.table.sort", "learn.table.hint", "learn.table.fair")),
    playMoney(),
  ];
}

export const open = () => openRulesPage("tienlen", FILES, sections);
