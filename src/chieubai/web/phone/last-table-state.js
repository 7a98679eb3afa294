// Keeps a copy of the last state of each of the player's own tables, to be drawn at once while Python starts.

import { GAMES, VERSION } from "../shared/app-config.js";

/** @typedef {import("../table/types.js").State} State */

const keyOf = (/** @type {string} */ game) => `chieubai.shown.${game}`;

/**
 * Saves a copy of a table's state in localStorage.
 * @param {State} state
 */
export function saveLastState(state) {
  try {
    localStorage.removeItem(keyOf(state.game)); // so that an older one isn't left, if there is no room
    localStorage.setItem(keyOf(state.game), JSON.stringify({ version: VERSION, at: Date.now(), state }));
  } catch {
    // The table will wait for Python.
  }
}

/** Deletes every game's saved state. */
export function clearLastStates() {
  for (const { name } of GAMES) localStorage.removeItem(keyOf(name));
}

/**
 * @param {string} game
 * @returns {{version: string, at: number, state: State} | null}
 */
function stored(game) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(game)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns a game's saved state, or null unless this version of the app saved it.
 * @param {string} game
 */
export function lastState(game) {
  const found = stored(game);
  return found?.version === VERSION ? { ...found.state, first_event: 0, remembered: true } : null;
}

/**
 * Returns the home page's list of tables, made from the saved states.
 * @returns {import("../shared/protocol.js").Answers["tables"]}
 */
export function lastTables() {
  const found = GAMES.flatMap(({ name }) => stored(name) ?? []).filter(({ version }) => version === VERSION);
  const own = found
    .sort((a, b) => b.at - a.at)
    .map(({ state: { game, settings, purses, seat, moved, over, match } }) => {
      const played = match?.deal ? match.deal - Number(!over) : 0;
      /** @type {[number, number] | null} */
      const underWay = match && played && !match.over ? [played, match.length] : null;
      return { game, settings, purse: purses[seat], in_hand: moved > 0 && !over, match: underWay };
    });
  return { tables: [], own };
}
