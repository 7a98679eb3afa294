// Moves the score sheets that a browser holds in IndexedDB into the store.

import { IS_APP, OFFERS_APP } from "../shared/app-config.js";
import { Database, resultOf } from "../shared/indexed-db.js";
import { address } from "../shared/navigation.js";
import { whileOnScreen } from "../shared/screen-lifetime.js";
import { askSheets } from "./api.js";

/**
 * A server and the app that it serves have one IndexedDB between them, and both showed its sheets. So the first to
 * take a sheet only marks it as `moved`, and the second deletes it.
 * @typedef {import("./api.js").Sheet & {moved?: {to: string, text: string}}} Held
 */

const NAME = "chieubai.sheets";
const database = new Database(NAME, ["sheets"]);

/** @param {Held} held */
function textOf(held) {
  return JSON.stringify({ ...held, moved: undefined });
}

/** @returns {Promise<Held[]>} */
async function heldSheets() {
  const databases = await indexedDB.databases?.(); // opening one that isn't there would make it
  if (databases && !databases.some(({ name }) => name === NAME)) return [];
  return database.transact((sheets) => resultOf(sheets.getAll()));
}

/**
 * Deletes the browser's copy, unless it has changed since it was sent.
 * @param {Held} sent
 * @param {string} here
 */
function release(sent, here) {
  const shared = IS_APP ? address("/").endsWith("/app/") : OFFERS_APP;
  return database.transact(async (sheets) => {
    const [held, text] = [await resultOf(sheets.get(sent.id)), textOf(sent)];
    if (!held || textOf(held) !== text) return;
    const bothHaveIt = held.moved?.text === text && held.moved.to !== here;
    if (shared && !bothHaveIt) sheets.put({ ...held, moved: { to: here, text } }, sent.id);
    else sheets.delete(sent.id);
  });
}

/**
 * Moves this browser's sheets into the store. Two tabs may do this at once, since the store takes the same sheet only
 * once.
 * @returns {Promise<{sheet: Held, code: string}[]>} those that the store refused, which stay in the browser
 */
export async function migrateSheets() {
  const here = IS_APP ? "app" : "server";
  const refused = [];
  for (const sheet of await whileOnScreen(() => heldSheets().catch(() => []))) {
    if (sheet.moved?.to === here && sheet.moved.text === textOf(sheet)) continue;
    const added = await askSheets("sheets/add", { sheet: JSON.parse(textOf(sheet)) });
    // It is read back first: a browser that drops its cookie could never reach it again.
    const found = "code" in added ? added : await askSheets("sheets/open", { sheet_id: added.id });
    if ("code" in found) refused.push({ sheet, code: found.code });
    else await whileOnScreen(() => release(sheet, here).catch(() => {})); // if this fails, it is done next time
  }
  return refused;
}
