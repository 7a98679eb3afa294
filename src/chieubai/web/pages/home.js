import { el, split } from "../shared/dom.js";
import { GAMES, loadScript } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { say } from "../shared/words.js";
import { tableList } from "./tables.js";

/**
 * @typedef {object} Cover How a game shows itself here. Its `home.js` exports one.
 * @property {import("../table/types.js").Deck} deck
 * @property {string} cards
 * @property {string[]} files its phrases, with `home.NAME.about` among them, and its style sheets
 */

/** @type {Promise<{cover: Cover}>[]} */
const loading = GAMES.map(({ name }) => loadScript(`${name}/home.js`));
const tables = tableList();
const scripts = await Promise.all(loading);

/**
 * @param {import("../shared/games.js").GameInfo} game
 * @param {number} index
 */
function invitation({ name, title, pages }, index) {
  const { deck, cards } = scripts[index].cover;
  const turned = split(cards).map((card, at, all) =>
    el("span", { "--turn": at - (all.length - 1) / 2 }, deck.face(card)),
  );
  return el(
    "section.game.woven",
    {},
    el(`div.spread.${name}`, {}, turned),
    el(
      "div.about",
      {},
      el("h2", { lang: "vi" }, title),
      el("p", {}, say(`home.${name}.about`)),
      el("a.button.main", { href: `/${name}` }, say("home.play", { game: title })),
      el(
        "div.more",
        {},
        pages.map((page) => el("a.button", { href: `/${name}/${page}` }, say(`home.${page}`))),
      ),
    ),
  );
}

openPage(["pages/phrases.json", "pages/home.css", ...scripts.flatMap(({ cover }) => cover.files)], () => [
  el("h1.welcome", {}, say("home.title")),
  tables(),
  el("div.games", {}, GAMES.map(invitation)),
  el(
    "p.promise.more",
    {},
    el("a.button", { href: "/invite" }, say("invite")),
    el("a.button", { href: "/join" }, say("join")),
    ["puzzles", "deals", "progress"].map((page) => el("a.button", { href: `/${page}` }, say(page))),
    el("a.button", { href: "/odds" }, say("home.odds")),
  ),
  el("p.promise", {}, say("play_money")),
]);
