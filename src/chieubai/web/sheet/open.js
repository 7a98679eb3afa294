// The score sheet for real cards: `/sheet` lists them and starts one, and `/sheet#ID` is one.

import { GAMES } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { Rulebook } from "../shared/rulebook.js";
import { whileHere } from "../shared/screen.js";
import { listPage } from "./list.js";
import { SheetPage } from "./page.js";
import { allSheets } from "./sheets.js";

const FILES = ["sheet/sheet.css", "sheet/phrases.json"];

/** A sheet counts points, never money. */
const inPoints = (/** @type {string} */ text) =>
  text
    .replaceAll("coins", "points")
    .replace(/\bxu\b/g, "điểm")
    .replace(/\bXu\b/g, "Điểm");

export async function open() {
  const games = GAMES.filter(({ sheet }) => sheet).map(({ name }) => name);
  const [id, books] = [location.hash.slice(1), await Promise.all(games.map((name) => Rulebook.of(name, inPoints)))];
  const sheets = await whileHere(() => allSheets().catch(() => [])); // starting one will say what is wrong
  const sheet = sheets.find((it) => it.id === id);
  const book = books.find(({ game }) => game === sheet?.game);
  if (!sheet || !book) return openPage(FILES, listPage(books, sheets, Boolean(id)));
  const page = new SheetPage(sheet, book);
  await openPage([`${book.game}/phrases.json`, ...FILES, `${book.game}/sheet.json`], () => page.parts());
}
