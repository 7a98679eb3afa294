// Where "To the table" leads: to the shared table that this tab came from, or else to the reader's own.

const KEY = "chieubai.table";

/** @param {string} address of a shared table, or "" on leaving it */
export function rememberTable(address) {
  try {
    sessionStorage.setItem(KEY, address);
  } catch {
    // Storage is off, so the way back is the browser's Back.
  }
}

/** @param {string} game */
export function tableAddress(game) {
  try {
    const shared = sessionStorage.getItem(KEY);
    if (shared?.startsWith(`/${game}/table#`)) return shared;
  } catch {
    // As above.
  }
  return `/${game}`;
}
