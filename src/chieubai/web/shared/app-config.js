// Reads the games and screens that the document declares, and loads their scripts on demand.

import { reloadWhenBack } from "./connection-notice.js";
import { find } from "./dom.js";
import { whileOnScreen } from "./screen-lifetime.js";

/** @typedef {import("./protocol.js").GameInfo} GameInfo */

/** @type {import("./protocol.js").ClientConfig} */
const app = JSON.parse(find("#app").textContent);
export const { games: GAMES, screens: SCREENS, offers_app: OFFERS_APP, version: VERSION, relays: RELAYS } = app;
/** Whether this is the app for phones, where Python runs in the browser and there is no server. */
export const IS_APP = Boolean(VERSION);

/**
 * Returns what the document declares about a game.
 * @param {string} name
 */
export function gameInfo(name) {
  const found = GAMES.find((game) => game.name === name);
  if (!found) throw new Error(`No game is named ${name}`);
  return found;
}

/**
 * Returns the paths under /web of one of a game's files, such as `phrases.json`: its family's first, if it has one.
 * @param {string} name the game's
 * @param {string} file
 */
export function gameFiles(name, file) {
  return [gameInfo(name).family, name].filter(Boolean).map((folder) => `${folder}/${file}`);
}

/**
 * Imports a script on demand. If it doesn't arrive, the page reloads once the server is back.
 * @param {string} file under /web
 * @returns {Promise<any>}
 */
export function loadScript(file) {
  return whileOnScreen((gone) =>
    import(`../${file}`).catch(() => reloadWhenBack(gone).then(() => new Promise(() => {}))),
  );
}
