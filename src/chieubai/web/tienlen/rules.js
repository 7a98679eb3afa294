import { fan, grid, list, pictures, section, toTable } from "../pages/lesson.js";
import { el } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { say } from "../shared/words.js";
import { deck } from "./cards.js";

const cards = (/** @type {string} */ text) => fan(deck, text);

/**
 * @param {string} over
 * @param {string} verb
 * @param {string} under
 */
function versus(over, verb, under) {
  return el("div.versus", {}, cards(over), el("span", {}, say(verb)), cards(under));
}

/**
 * @param {string} key
 * @param {string} example
 * @param {number} value
 */
function bomb(key, example, value) {
  return [el("div", {}, el("strong", {}, say(key)), el("div", {}, deck.row(example))), say(`${key}.cuts`), `${value}`];
}

openPage(["tienlen/cards.css", "tienlen/cards.json", "tienlen/rules.json"], () => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("learn")),
    el("p", {}, say("learn.aim")),
    toTable("tienlen"),
    section(
      "learn.cards",
      "learn.cards.text",
      pictures(
        [cards("3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS 2S"), "learn.cards.ranks"],
        [cards("9S 9C 9D 9H"), "learn.cards.suits"],
      ),
    ),
    section(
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
    ),
    section("learn.rounds", list("learn.rounds.first", "learn.rounds.answer", "learn.rounds.pass", "learn.rounds.end")),
    section(
      "learn.cuts",
      "learn.cuts.text",
      pictures([versus("4S 4D 5C 5H 6S 6H", "learn.cuts.verb", "2H"), "learn.cuts.example"]),
      grid(
        ["learn.bomb", "learn.bomb.cuts", "learn.bomb.worth"],
        [
          bomb("learn.three_pairs", "4S 4D 5C 5H 6S 6H", 30),
          bomb("learn.four", "9S 9C 9D 9H", 40),
          bomb("learn.four_pairs", "7S 7D 8C 8H 9S 9H TC TD", 50),
        ],
      ),
      "learn.cuts.stack",
      "learn.cuts.limits",
    ),
    section("learn.coins", list("learn.coins.places", "learn.coins.stuck", "learn.coins.frozen", "learn.coins.purse")),
    section(
      "learn.instant",
      "learn.instant.text",
      pictures(
        [cards("2S 2C 2D 2H"), "learn.instant.four_twos"],
        [cards("3D 4S 5H 6C 7S 8D 9C TH JS QD KC AH"), "learn.instant.dragon"],
        [cards("3S 3H 5C 5D 8S 8D TC TH QS QH AC AD"), "learn.instant.six_pairs"],
        [cards("6S 6H 7C 7D 8S 8D 9C 9H TS TH"), "learn.instant.five_pairs_run"],
      ),
    ),
    section("learn.advice", list("learn.advice.low", "learn.advice.twos", "learn.advice.long", "learn.advice.block")),
    section("learn.table", list("learn.table.lift", "learn.table.sort", "learn.table.hint", "learn.table.fair")),
    el("p", {}, el("strong", {}, say("play_money"))),
    toTable("tienlen"),
  ),
]);
