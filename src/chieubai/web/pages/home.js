import { el, split } from "../shared/dom.js";
import { GAMES, loadScript, OFFERS_APP, SCREENS } from "../shared/games.js";
import { host } from "../shared/host.js";
import { openPage } from "../shared/page.js";
import { prefs, remember } from "../shared/prefs.js";
import { request } from "../shared/request.js";
import { later } from "../shared/screen.js";
import { say } from "../shared/words.js";
import { migrateSheets } from "../sheet/migrate.js";
import { yourTables } from "./tables.js";

/**
 * @typedef {object} Cover How a game shows itself here. Its `home.js` exports one.
 * @property {import("../table/types.js").Deck} deck
 * @property {string} cards
 * @property {string[]} files its phrases, with `home.NAME.about` among them, and its style sheets
 * @property {{names: string[], of: (rules: string) => string}} [ways] of playing it, each named for a rule set
 */

/** @typedef {import("../shared/protocol.js").Answers["tables"]} Tables */

/** A slow answer keeps nobody from playing: after this, the page is drawn without it. */
const WAIT_MS = 300;
const REST = ["puzzles", "deals", "progress", "leaderboard", "odds", "profile", "device"];

export async function open() {
  // The sooner that a server has this browser's score sheets, the sooner they outlast a change of its address.
  if (!host.ask) migrateSheets();
  /** @type {Tables} */
  let known = host.lastTables?.() ?? { tables: [], own: [] };
  const answer = request("/api/tables", { body: "{}" }).then((found) => {
    known = { ...known, ...found };
  });
  const soon = Promise.race([
    answer,
    new Promise((resolve) => later(() => resolve(undefined), host.ask ? 0 : WAIT_MS)),
  ]);
  /** @type {Cover[]} */
  const covers = await Promise.all(GAMES.map(async ({ name }) => (await loadScript(`${name}/home.js`)).cover));
  let drawn = "";
  // The links stay under the reader's finger unless something that they show has changed.
  const facts = () =>
    JSON.stringify([
      known.tables,
      known.own.map((it) => [it.game, it.settings.rules, it.purse, it.in_hand, it.match]).sort(),
    ]);
  const draw = () => {
    drawn = facts();
    return [
      el("h1.welcome", {}, say("home.title")),
      yourTables(known),
      host.homeNote?.(),
      el(
        "div.games",
        {},
        GAMES.map((game, at) => invitation(game, covers[at], known)),
      ),
      el(
        "p.together",
        {},
        ["invite", "join", "lobby", "sheet"].map((page) => place("a.button", page)),
        OFFERS_APP && el("a.button", { href: "/app/" }, say("home.app")),
      ),
      el(
        "p.quiet",
        {},
        REST.map((page) => place("a", page)),
      ),
      el("p.promise", {}, say("play_money")),
    ];
  };
  const redraw = await openPage(
    ["pages/phrases.json", "pages/home.css", ...covers.flatMap(({ files }) => files)],
    draw,
    soon,
  );
  answer.then(() => drawn !== facts() && redraw());
}

/**
 * @param {string} spec
 * @param {string} page
 */
function place(spec, page) {
  return `/${page}` in SCREENS && el(spec, { href: `/${page}` }, say(page));
}

/**
 * @param {import("../shared/games.js").GameInfo} game
 * @param {Cover} cover
 * @param {Tables} known
 */
function invitation({ name, title, pages, coach }, { deck, cards, ways }, known) {
  const turned = split(cards).map((card, at, all) =>
    el("span", { "--turn": at - (all.length - 1) / 2 }, deck.face(card)),
  );
  const rules = known.own.find(({ game }) => game === name)?.settings.rules ?? prefs[`rules.${name}`];
  return el(
    "section.game.woven",
    {},
    el(`div.spread.${name}`, {}, turned),
    el("div.about", {}, el("h2", { lang: "vi" }, title), el("p", {}, say(`home.${name}.about`))),
    ways && wayChoice(name, ways.names, prefs[`way.${name}`] || (rules ? ways.of(rules) : ways.names[0])),
    el("div.ways-in", {}, waysIn(name, title, ways && say(`home.${name}.${ways.names[0]}`))),
    el(
      "p.quiet",
      {},
      pages.map((page) => el("a", { href: `/${name}/${page}` }, say(`home.${page}`))),
      coach && el("a", { href: `/${name}/daily` }, say("daily")),
    ),
  );
}

/**
 * @param {string} game
 * @param {string} title
 * @param {string} [way] of public tables, where there is a choice
 */
function waysIn(game, title, way) {
  const strangers = "/play" in SCREENS;
  const whom = (/** @type {string} */ key) => strangers && el("small", {}, ` ${say(key, { way })}`);
  return [
    el("a.button.main", { href: `/${game}` }, say("home.play", { game: title }), whom("home.with_cpus")),
    strangers &&
      el(
        "a.button.play-now",
        { href: `/play#${game}` },
        say("play_now"),
        el("span.unseen", {}, ` ${title}`),
        whom(way ? "home.with_people.way" : "home.with_people"),
      ),
  ];
}

/**
 * The table takes the choice up when it is next opened.
 * @param {string} game
 * @param {string[]} ways
 * @param {string} chosen
 */
function wayChoice(game, ways, chosen) {
  const choice = (/** @type {string} */ way) => {
    const radio = el("input", { type: "radio", name: `way-${game}`, value: way, checked: way === chosen });
    radio.addEventListener("change", () => remember({ [`way.${game}`]: way }));
    const key = `home.${game}.${way}`;
    return el("label.rule-set", {}, radio, el("span", {}, el("strong", {}, say(key)), say(`${key}.about`)));
  };
  return el("fieldset.ways", { "aria-label": say("home.way") }, ways.map(choice));
}
