// The games, as the server declares them in every page.

import { find } from "./dom.js";
import { reloadWhenBack } from "./trouble.js";

/** @typedef {import("./protocol.js").GameInfo} GameInfo */

/** @type {GameInfo[]} */
export const GAMES = JSON.parse(find("#games").textContent);

/** @param {string} name */
export function gameInfo(name) {
  const found = GAMES.find((game) => game.name === name);
  if (!found) throw new Error(`No game is named ${name}`);
  return found;
}

/**
 * A script that is loaded only when it is wanted. If it doesn't arrive, the page reloads once the server is back.
 * @param {string} file under /web
 * @returns {Promise<any>}
 */
export function loadScript(file) {
  return import(`../${file}`).catch(() => reloadWhenBack().then(() => new Promise(() => {})));
}
