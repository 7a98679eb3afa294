import { el } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { prefs } from "../shared/prefs.js";
import { say } from "../shared/words.js";
import { deck as tienlen } from "../tienlen/cards.js";
import { deck as tusac } from "../tusac/cards.js";

const GAMES = [
  { name: "tienlen", deck: tienlen, cards: ["3S", "TD", "QC", "KH", "2H"], pages: ["learn", "rules"] },
  {
    name: "tusac",
    deck: tusac,
    cards: ["Kr", "Ay", "Ew", "Rg", "Cr", "Hy", "Pg"],
    pages: ["learn", "rules", "counter"],
  },
];

/** @param {(typeof GAMES)[number]} game */
function invitation({ name, deck, cards, pages }) {
  const turned = cards.map((card, index) => el("span", { "--turn": index - (cards.length - 1) / 2 }, deck.face(card)));
  return el(
    "section.game.woven",
    {},
    el(`div.spread.${name}`, {}, turned),
    el(
      "div.about",
      {},
      el("h2", { lang: "vi" }, say(`home.${name}`)),
      el("p", {}, say(`home.${name}.about`)),
      el("a.button.main", { href: `/${name}` }, say("home.play", { game: say(`home.${name}`) })),
      el(
        "div.more",
        {},
        pages.map((page) => el("a.button", { href: `/${name}/${page}` }, say(`home.${page}`))),
      ),
    ),
  );
}

const cardFiles = GAMES.map(({ name }) => `${name}/cards.css`);

openPage(["pages/phrases.json", "tusac/cards.json", "pages/home.css", ...cardFiles], () => [
  el("h1.welcome", {}, say("home.title")),
  el("div.games", {}, GAMES.map(invitation)),
  el(
    "p.promise.more",
    {},
    prefs.table && el("a.button.main", { href: `/join#${prefs.table}` }, say("home.back")),
    el("a.button", { href: "/invite" }, say("invite")),
    el("a.button", { href: "/join" }, say("join")),
    ["puzzles", "deals", "progress"].map((page) => el("a.button", { href: `/${page}` }, say(page))),
    el("a.button", { href: "/odds" }, say("home.odds")),
  ),
  el("p.promise", {}, say("play_money")),
]);
