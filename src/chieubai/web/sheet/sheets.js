// Score sheets, kept on the device. Each change starts from what is stored, so that two tabs lose nothing.

/**
 * @typedef {object} Row One deal.
 * @property {string} id
 * @property {string} rules as they were then
 * @property {object} entry the game's own, from which it can be mended
 * @property {number[]} points by seat
 *
 * @typedef {{format: 1, id: string, game: string, rules: string, names: string[], at: number, rows: Row[]}} Sheet
 */

export const PREFIX = "chieubai.sheet.";

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * @param {string} id
 * @returns {Sheet | null}
 */
export function findSheet(id) {
  try {
    const found = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return found?.format === 1 ? found : null;
  } catch {
    return null;
  }
}

/** The latest first. */
export function allSheets() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return ids.flatMap((id) => findSheet(id) ?? []).sort((a, b) => b.at - a.at);
  } catch {
    return [];
  }
}

/**
 * @param {Sheet} sheet
 * @returns {boolean} false if storage is full or blocked
 */
export function keepSheet(sheet) {
  try {
    localStorage.setItem(PREFIX + sheet.id, JSON.stringify(sheet));
  } catch {
    return false;
  }
  if (sheet.rows.length === 1) navigator.storage?.persist?.().catch(() => {});
  return true;
}

/**
 * @param {string} id
 * @param {(sheet: Sheet) => void} change
 */
export function changeSheet(id, change) {
  const sheet = findSheet(id);
  if (sheet) change(sheet);
  return Boolean(sheet && keepSheet(sheet));
}

/** @param {string} id */
export function dropSheet(id) {
  localStorage.removeItem(PREFIX + id);
}

/** @param {Sheet} sheet */
export function totals({ names, rows }) {
  return names.map((_, seat) => rows.reduce((sum, { points }) => sum + points[seat], 0));
}
