// Draws Tứ Sắc's How to play page, which follows the selected house rules.

import { grid, list, oddsLink, openRulesPage, pictures, section } from "../../web/pages/rules-page-parts.js";
import { el, split } from "../../web/shared/dom.js";
import { say, sayIn } from "../../web/shared/i18n.js";
import { cardNames, chip, deck, deckGrid, PIECES } from "./cards.js";
import { groupList, lenhSum } from "./groups.js";
import { isTraditional } from "./variants.js";

const EXAMPLE = [
  { cards: "Kr", kind: "general", lenh: 1 },
  { cards: "Kg Ag Eg", kind: "run", lenh: 1 },
  { cards: "Ry Cy Hy", kind: "run", lenh: 1 },
  { cards: "Cw Cw Cw", kind: "khap", lenh: 3 },
  { cards: "Ar Ar Ar", kind: "three", lenh: 1 },
  { cards: "Pg Py Pr", kind: "soldiers", lenh: 1 },
  { cards: "Ew Ew Ew", kind: "khap", lenh: 3 },
  { cards: "Hg Hg", kind: "pair", lenh: 0 },
].map((group) => ({ ...group, taken: false }));

/** @param {string} cards */
function strips(cards) {
  return el("div.strips", { role: "img", "aria-label": cardNames(cards) }, split(cards).map(deck.face));
}

/** @param {string} soldiers the lệnh for four of them */
function groups(soldiers) {
  const rows = [
    ["general", "Kr", "1"],
    ["generals", "Ky Ky", "2, 3"],
    ["pair", "Hg Hg", "0"],
    ["three", "Ar Ar Ar", "1"],
    ["khap", "Cw Cw Cw", "3"],
    ["khui", "Ry Ry Ry Ry", "6"],
    ["quan", "Eg Eg Eg Eg", "8"],
    ["soldiers", "Pg Py Pr", "1"],
    ["four_soldiers", "Pg Py Pw Pr", soldiers],
    ["court", "Kg Ag Eg", "1"],
    ["army", "Rr Cr Hr", "1"],
  ];
  return grid(
    ["learn.cards", "learn.group", "learn.lenh"],
    rows.map(([key, cards, lenh]) => [deck.row(cards), say(`learn.group.${key}`), el("strong", {}, lenh)]),
  );
}

/**
 * @param {string} name
 * @param {number} steps
 * @param {boolean} inForce
 * @param {string} [first] the key of other words for its first step
 */
function wayOfPlay(name, steps, inForce, first) {
  const keys = Array.from({ length: steps }, (_, index) => `learn.${name}.${index + 1}`);
  const items = [first ?? keys[0], ...keys.slice(1)].map((key) => el("li", {}, say(key)));
  return section(`learn.${name}`, ...(inForce ? ["learn.in_force"] : []), el("ol", {}, items));
}

/**
 * Says how many lệnh a hand needs to go out.
 * @param {number} minimum
 * @param {boolean} traditional
 */
function leastLenh(minimum, traditional) {
  if (!minimum) return el("p", {}, say("learn.no_minimum"));
  return el("p", {}, say("learn.minimum", { count: minimum }), traditional && ` ${say("learn.minimum.traditional")}`);
}

/** @param {import("../../web/pages/selected-rules.js").SelectedRules} selectedRules */
function sections(selectedRules) {
  const { soldiers, double, minimum, count, players, khui, threes } = selectedRules.settings;
  const traditional = isTraditional(selectedRules.text);
  const duties = [
    ...(khui === "forced" ? ["learn.forced.khui"] : []),
    ...(threes === "forced" ? ["learn.forced.threes"] : []),
  ];
  const offer = !traditional && duties.length > 0 ? "learn.standard.forced" : undefined;
  const ways = [wayOfPlay("standard", 5, !traditional, offer), wayOfPlay("traditional", 8, traditional)];
  const pieces = PIECES.map((piece) => [
    sayIn("vi", `piece.${piece}`),
    sayIn("en", `piece.${piece}`),
    deck.row(`${piece}r ${piece}g`),
  ]);
  return [
    section(
      "learn.deck",
      "learn.deck.text",
      pictures([strips("Kr Ay Ew Rg Cr Hy Pg"), "learn.deck.strips"]),
      grid(["learn.vietnamese", "learn.english", "learn.characters"], pieces),
      pictures([el("div", { role: "img", "aria-label": say("learn.deck.all") }, deckGrid(chip)), "learn.deck.all"]),
    ),
    section(
      "learn.deal",
      `learn.deal.${players}`,
      "learn.deal.text",
      pictures([strips("Hw Hw Hw Hw"), "learn.deal.quan"]),
    ),
    section(
      "learn.groups",
      "learn.groups.text",
      groups(soldiers),
      oddsLink("learn.odds.text", "learn.odds"),
      "learn.rubbish",
      pictures([deck.row("Rr Cr"), "learn.rubbish.near"], [deck.row("Rr Cr Hy"), "learn.rubbish.colours"]),
    ),
    ...(traditional ? ways.reverse() : ways),
    duties.length > 0 && section("learn.duties", list(...duties)),
    section(
      "learn.out",
      "learn.out.text",
      groupList(EXAMPLE),
      el("p.total", {}, lenhSum({ groups: EXAMPLE, lenh: EXAMPLE.reduce((total, { lenh }) => total + lenh, 0) })),
      list(
        traditional ? "learn.pay.traditional" : "learn.pay.standard",
        `learn.double.${double}`,
        ...(traditional && double !== "off" ? ["learn.double.traditional"] : []),
        "learn.out.taken",
        "learn.out.next",
        ...(count === "self" ? ["learn.count.self"] : []),
      ),
      "learn.marks",
      leastLenh(Number(minimum), traditional),
    ),
    section(
      "learn.odd",
      "learn.odd.text",
      el("p.buttons", {}, el("a.button", { href: `/tusac/counter${location.search}` }, say("learn.counter"))),
    ),
    section(
      "learn.advice",
      list(...["count", "near", "general", "soldier", "lenh"].map((key) => `learn.advice.${key}`)),
    ),
    section("learn.kin", "learn.kin.text"),
    section("learn.money", "play_money", "learn.money.text"),
  ];
}

export const open = () => openRulesPage("tusac", [...deck.files, "tusac/pages.css"], sections);
