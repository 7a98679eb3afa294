// Draws Phỏm's How to play page, which follows the selected house rules.

import { fan, list, oddsLink, openRulesPage, pictures, playMoney, section } from "../../web/pages/rules-page-parts.js";
import { deck } from "./cards.js";

const cards = (/** @type {string} */ text) => fan(deck, text);

/** @param {import("../../web/pages/selected-rules.js").SelectedRules} selectedRules */
function sections(selectedRules) {
  const { players, takes, chot, den, khan, tron, send } = selectedRules.settings;
  const denRules = players === "2" ? [] : ["learn.den.three", ...(den === "off" ? [] : [`learn.den.${den}`])];
  return [
    section(
      "learn.melds",
      "learn.melds.points",
      pictures(
        [cards("7S 7C 7H"), "learn.melds.rank"],
        [cards("AD 2D 3D 4D"), "learn.melds.run"],
        [cards("9C JC"), "learn.melds.ca"],
      ),
    ),
    section(
      "learn.turn",
      list(
        `learn.turn.deal.${players}`,
        "learn.turn.steps",
        "learn.turn.take",
        `learn.takes.${takes}`,
        "learn.turn.piles",
      ),
    ),
    section("learn.chot", `learn.chot.${chot}`),
    section(
      "learn.laying",
      list("learn.laying.when", "learn.laying.lay", `learn.send.${send}`, "learn.laying.again"),
      ...(send === "on" ? [pictures([cards("5H 6H 7H 8H"), "learn.send.example"])] : []),
    ),
    section("learn.count", list(`learn.count.${players}`, "learn.count.mom", "learn.count.tie", "learn.coins.purse")),
    section(
      "learn.out",
      pictures([cards("2C 3C 4C 8S 8D 8H JH QH KH 5D"), "learn.out.example"]),
      list("learn.out.text", "learn.out.must", `learn.tron.${tron}`, `learn.khan.${khan}`, ...denRules),
      oddsLink("learn.odds.text", "learn.odds"),
    ),
    section("learn.advice", list("learn.advice.high", "learn.advice.watch", "learn.advice.safe", "learn.advice.third")),
    section("learn.table", list("learn.table.turn", "learn.table.sort", "learn.table.lay", "learn.table.fair")),
    playMoney(),
  ];
}

export const open = () => openRulesPage("phom", deck.files, sections);
