// Loads each game's cover, and draws it: a fan of its cards, alone or at the head of a panel.

import { GAMES, gameInfo, loadScript } from "../shared/app-config.js";
import { button, el, split } from "../shared/dom.js";
import { prefs } from "../shared/prefs.js";

/**
 * @typedef {object} Cover How a game appears on pages that list the games. Its `home.js` exports one, and should
 *   import little else.
 * @property {import("../table/types.js").Deck} deck
 * @property {string} cards the cards to show in a fan
 * @property {string[]} files its phrases, with `home.NAME.about` among them, and its style sheets
 * @property {{names: string[], of: (rules: string) => string}} [variants] to choose from, each named for a rule set
 */

/** @type {Record<string, Cover>} by game, once `loadCovers` has resolved */
export const covers = {};

/** Loads every game's cover, and returns the files that a page needs to draw them. */
export async function loadCovers() {
  const loaded = await Promise.all(GAMES.map(({ name }) => loadScript(`${name}/home.js`)));
  for (const [at, { name }] of GAMES.entries()) covers[name] = loaded[at].cover;
  return ["pages/panels.css", ...Object.values(covers).flatMap(({ files }) => files)];
}

/**
 * Draws a fan of a game's cards.
 * @param {string} game
 */
export function coverFan(game) {
  const { deck, cards } = covers[game];
  const turned = split(cards).map((card, at, all) =>
    el("span", { "--turn": at - (all.length - 1) / 2 }, deck.face(card)),
  );
  return el(`div.cover-cards.${game}`, {}, turned);
}

/**
 * Draws one game's part of a page: a strip of mat with its name and cards, over some content.
 * @param {string} game
 * @param {import("../shared/dom.js").Child} subtitle
 * @param {...(import("../shared/dom.js").Child | import("../shared/dom.js").Child[])} content
 */
export function gamePanel(game, subtitle, ...content) {
  const title = el("div", {}, el("h2", { lang: "vi" }, gameInfo(game).title), subtitle && el("p", {}, subtitle));
  return el("section.panel", {}, el("div.panel-head", {}, title, coverFan(game)), el("div.panel-body", {}, ...content));
}

/**
 * Draws a panel for each of these games. On a narrow screen, a row of buttons above them scrolls to each.
 * @param {{name: string}[]} games
 * @param {(game: string, at: number) => HTMLElement} drawPanel
 */
export function gamePanels(games, drawPanel) {
  const panels = games.map(({ name }, at) => drawPanel(name, at));
  const jumps = games.map(({ name }, at) =>
    button(".button", { lang: "vi" }, () => panels[at].scrollIntoView(), gameInfo(name).title),
  );
  return el("div", {}, el("div.panel-jumps", {}, jumps), el("div.panels", {}, panels));
}

/**
 * Returns the variant that the player last chose or played, if the game has several.
 * @param {string} game
 * @param {string} [rules] those of the player's own table
 */
export function chosenVariant(game, rules = prefs[`rules.${game}`]) {
  const { variants } = covers[game];
  return variants && String(prefs[`way.${game}`] || (rules ? variants.of(rules) : variants.names[0]));
}

/**
 * Returns the address that seats the player among strangers.
 * @param {string} game
 */
export function playNowAddress(game, variant = chosenVariant(game)) {
  return `/play#${game}${variant ? `.${variant}` : ""}`;
}
