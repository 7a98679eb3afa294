// Score sheets, kept on the device. Each change starts from what is stored, so that two tabs lose nothing.

/**
 * @typedef {object} Row One deal.
 * @property {string} id
 * @property {string} rules as they were then
 * @property {object} entry the game's own, from which it can be mended
 * @property {number[]} points by seat
 *
 * @typedef {{id: string, place: number, was?: Row, key: string}} Change what Undo needs, and the key of what to say
 *
 * @typedef {object} Sheet
 * @property {1} format
 * @property {string} id
 * @property {string} game
 * @property {string} rules
 * @property {string[]} names
 * @property {number} at when it was begun
 * @property {Row[]} rows
 * @property {Change} [last]
 */

import { Database, resultOf } from "../shared/database.js";

const database = new Database("chieubai.sheets", ["sheets"]);
/** Other tabs hear the id of each sheet that changes. */
export const changes = new BroadcastChannel("chieubai.sheets");

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * @param {any} it
 * @returns {it is Sheet}
 */
export function isSheet(it) {
  const isText = (/** @type {unknown} */ text) => typeof text === "string";
  const isRow = (/** @type {Row} */ row) => row?.points?.length === it.names.length && isText(row.id);
  const whole = it?.format === 1 && Array.isArray(it.names) && Array.isArray(it.rows);
  return whole && [it.id, it.game, it.rules, ...it.names].every(isText) && it.rows.every(isRow);
}

/**
 * @param {string} id
 * @returns {Promise<Sheet | undefined>}
 */
export function findSheet(id) {
  return database.transact((sheets) => resultOf(sheets.get(id)));
}

/** @returns {Promise<Sheet[]>} the latest first */
export async function allSheets() {
  return (await database.transact((sheets) => resultOf(sheets.getAll()))).sort((a, b) => b.at - a.at);
}

/**
 * @param {string} id
 * @param {(sheets: IDBObjectStore) => Promise<unknown>} work
 * @returns {Promise<boolean>} false if storage is full or blocked
 */
async function write(id, work) {
  try {
    await database.transact(work);
  } catch {
    return false;
  }
  changes.postMessage(id);
  return true;
}

/** @param {Sheet} sheet */
export function keepSheet(sheet) {
  return write(sheet.id, async (sheets) => sheets.put(sheet, sheet.id));
}

/**
 * @param {string} id
 * @param {(sheet: Sheet) => void} change
 */
export function changeSheet(id, change) {
  return write(id, async (sheets) => {
    const sheet = await resultOf(sheets.get(id));
    change(sheet);
    sheets.put(sheet, id);
    if (sheet.rows.length === 1) navigator.storage?.persist?.().catch(() => {});
  });
}

/** @param {string} id */
export function dropSheet(id) {
  return write(id, async (sheets) => sheets.delete(id));
}

/**
 * One from a backup. Where it and the copy here each have a deal that the other lacks, both are kept.
 * @param {Sheet} sheet
 */
export async function bringSheetBack(sheet) {
  const covers = (/** @type {Sheet} */ one, /** @type {Sheet} */ other) => {
    const deals = new Set(one.rows.map(({ id, points }) => `${id} ${points}`));
    return other.rows.every(({ id, points }) => deals.has(`${id} ${points}`));
  };
  const here = (await allSheets()).filter(({ id, at }) => id === sheet.id || at === sheet.at);
  if (here.some((it) => it.game === sheet.game && covers(it, sheet))) return true;
  const same = here.find(({ id }) => id === sheet.id);
  return keepSheet(same && !covers(sheet, same) ? { ...sheet, id: newId() } : sheet);
}

/** @param {Sheet} sheet */
export function totals({ names, rows }) {
  return names.map((_, seat) => rows.reduce((sum, { points }) => sum + points[seat], 0));
}
