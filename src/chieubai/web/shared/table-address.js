// Remembers where "To the table" leads: to the shared table that this tab came from, or else to the player's own.

const KEY = "chieubai.table";

/**
 * Records the shared table that this tab is at.
 * @param {string} address of a shared table, or "" on leaving it
 * @param {string[]} games that it is playing, or will next
 */
export function rememberTable(address, games = []) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ address, games }));
  } catch {
    // Storage is off, so the way back is the browser's Back.
  }
}

/**
 * Returns the path that "To the table" leads to, for a game.
 * @param {string} game
 */
export function tableAddress(game) {
  try {
    const { address, games } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (games?.includes(game)) return String(address);
  } catch {
    // Storage is off.
  }
  return `/${game}`;
}
