import { el } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { say } from "../shared/words.js";
import { deck as tienlen } from "../tienlen/cards.js";

const GAMES = [{ name: "tienlen", deck: tienlen, cards: ["3S", "TD", "QC", "KH", "2H"] }];

/** @param {(typeof GAMES)[number]} game */
function invitation({ name, deck, cards }) {
  const turned = cards.map((card, index) => el("span", { "--turn": index - (cards.length - 1) / 2 }, deck.face(card)));
  return el(
    "section.game.woven",
    {},
    el("div.spread", {}, turned),
    el(
      "div.about",
      {},
      el("h2", { lang: "vi" }, say(`home.${name}`)),
      el("p", {}, say(`home.${name}.about`)),
      el("a.button.main", { href: `/${name}` }, say("home.play", { game: say(`home.${name}`) })),
      el("a.button", { href: `/${name}/rules` }, say("how_to_play")),
    ),
  );
}

const cardFiles = GAMES.map(({ name }) => `${name}/cards.css`);

openPage(["pages/phrases.json", "pages/home.css", ...cardFiles], () => [
  el("h1.welcome", {}, say("home.title")),
  el("div.games", {}, GAMES.map(invitation)),
  el("p.promise", {}, say("play_money")),
]);
