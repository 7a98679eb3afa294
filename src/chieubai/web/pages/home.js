// Draws the home page: the player's unfinished deals and tables, and a card for each game.

import { migrateSheets } from "../scoresheet/migrate.js";
import { GAMES, IS_APP, loadScript, OFFERS_APP, SCREENS } from "../shared/app-config.js";
import { backend } from "../shared/backend.js";
import { el, fill, split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { request } from "../shared/request.js";
import { later } from "../shared/screen-lifetime.js";
import { openPage } from "../shared/text-page.js";
import { resumeLinks } from "./resume-links.js";

/**
 * @typedef {object} Cover How a game appears here. Its `home.js` exports one, and should import little else.
 * @property {import("../table/types.js").Deck} deck
 * @property {string} cards the cards to show in a fan
 * @property {string[]} files its phrases, with `home.NAME.about` among them, and its style sheets
 * @property {{names: string[], of: (rules: string) => string}} [variants] to choose from, each named for a rule set
 */

/** @typedef {import("../shared/protocol.js").Answers["tables"]} Tables */

/** A slow answer keeps nobody from playing: after this, the page is drawn without it. */
const WAIT_MS = 300;
const MORE_PAGES = ["puzzles", "deals", "progress", "leaderboard", "odds", "profile", "device"];

export async function open() {
  // The sooner that a server has this browser's score sheets, the sooner they outlast a change of its address.
  if (!IS_APP) migrateSheets();
  /** @type {Tables} */
  let known = backend.lastTables?.() ?? { tables: [], own: [] };
  const answer = request("/api/tables", { body: "{}" }).then((found) => {
    known = { ...known, ...found };
  });
  const soon = Promise.race([answer, new Promise((resolve) => later(() => resolve(undefined), IS_APP ? 0 : WAIT_MS))]);
  /** @type {Cover[]} */
  const covers = await Promise.all(GAMES.map(async ({ name }) => (await loadScript(`${name}/home.js`)).cover));
  let drawn = "";
  // The links stay under the player's finger unless something that they show has changed.
  const shownData = () =>
    JSON.stringify([
      known.tables,
      known.own.map((it) => [it.game, it.settings.rules, it.purse, it.in_hand, it.match]).sort(),
    ]);
  const draw = () => {
    drawn = shownData();
    return [
      el("h1.welcome", {}, say("home.title")),
      resumeLinks({ ...known, tables: [...known.tables, ...(backend.guestTables?.() ?? [])] }),
      backend.homeNote?.(),
      el(
        "div.games",
        {},
        GAMES.map((game, at) => gameCard(game, covers[at], known)),
      ),
      el(
        "p.together",
        {},
        ["invite", "join", "lobby", "sheet"].map((page) => pageLink("a.button", page)),
        OFFERS_APP && el("a.button", { href: "/app/" }, say("home.app")),
      ),
      el(
        "p.quiet",
        {},
        MORE_PAGES.map((page) => pageLink("a", page)),
      ),
      el("p.promise", {}, say("play_money")),
    ];
  };
  const redraw = await openPage(
    ["pages/phrases.json", "pages/home.css", ...covers.flatMap(({ files }) => files)],
    draw,
    soon,
  );
  answer.then(() => drawn !== shownData() && redraw());
}

/**
 * @param {string} spec
 * @param {string} page
 */
function pageLink(spec, page) {
  return `/${page}` in SCREENS && el(spec, { href: `/${page}` }, say(page));
}

/**
 * Draws one game's card: its fan, its description, and the ways to play it.
 * @param {import("../shared/app-config.js").GameInfo} game
 * @param {Cover} cover
 * @param {Tables} known
 */
function gameCard({ name, title, pages, coach }, { deck, cards, variants }, known) {
  const turned = split(cards).map((card, at, all) =>
    el("span", { "--turn": at - (all.length - 1) / 2 }, deck.face(card)),
  );
  const rules = known.own.find(({ game }) => game === name)?.settings.rules ?? prefs[`rules.${name}`];
  const variant = variants && (prefs[`way.${name}`] || (rules ? variants.of(rules) : variants.names[0]));
  const buttons = el("div.play-buttons", {}, playButtons(name, title, variant));
  const choose = (/** @type {string} */ chosen) => {
    savePrefs({ [`way.${name}`]: chosen });
    fill(buttons, playButtons(name, title, chosen));
  };
  return el(
    "section.game.woven",
    {},
    el(`div.cover-cards.${name}`, {}, turned),
    el("div.about", {}, el("h2", { lang: "vi" }, title), el("p", {}, say(`home.${name}.about`))),
    variants && variantChoice(name, variants.names, variant, choose),
    buttons,
    el(
      "p.quiet",
      {},
      pages.map((page) => el("a", { href: `/${name}/${page}` }, say(`home.${page}`))),
      coach && el("a", { href: `/${name}/daily` }, say("daily")),
    ),
  );
}

/**
 * Creates the buttons to play with CPUs and, on a server, with people.
 * @param {string} game
 * @param {string} title
 * @param {string} [variant] the chosen one, if the game has several
 */
function playButtons(game, title, variant) {
  const strangers = "/play" in SCREENS;
  const whom = (/** @type {string} */ key) =>
    strangers && el("small", {}, ` ${say(key, { way: variant && say(`home.${game}.${variant}`) })}`);
  return [
    el("a.button.main", { href: `/${game}` }, say("home.play", { game: title }), whom("home.with_cpus")),
    strangers &&
      el(
        "a.button.play-now",
        { href: `/play#${game}${variant ? `.${variant}` : ""}` },
        say("play_now"),
        el("span.unseen", {}, ` ${title}`),
        whom(variant ? "home.with_people.way" : "home.with_people"),
      ),
  ];
}

/**
 * Creates the radio buttons that choose a variant. The table applies the choice when it is next opened.
 * @param {string} game
 * @param {string[]} variants
 * @param {string} chosen
 * @param {(variant: string) => void} choose
 */
function variantChoice(game, variants, chosen, choose) {
  const choice = (/** @type {string} */ variant) => {
    const radio = el("input", { type: "radio", name: `way-${game}`, value: variant, checked: variant === chosen });
    radio.addEventListener("change", () => choose(variant));
    const key = `home.${game}.${variant}`;
    return el("label.rule-set", {}, radio, el("span", {}, el("strong", {}, say(key)), say(`${key}.about`)));
  };
  return el("fieldset.variants", { "aria-label": say("home.way") }, variants.map(choice));
}
