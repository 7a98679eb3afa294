// The score sheet for real cards: `/sheet` lists them and starts one, and `/sheet#ID` is one.

import { GAMES } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { Rulebook } from "../shared/rulebook.js";
import { say } from "../shared/words.js";
import { listPage } from "./list.js";
import { migrateSheets } from "./migrate.js";
import { SheetPage } from "./page.js";
import { askStore, reasonFor } from "./sheets.js";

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
  const notMoved = await migrateSheets();
  const found = id ? await askStore("sheets/open", { sheet_id: id }) : null;
  const stored = found && "sheet" in found ? found : null;
  const book = books.find(({ game }) => game === stored?.sheet.game);
  if (stored && book) {
    const page = new SheetPage(stored, book);
    return openPage([`${book.game}/phrases.json`, ...FILES, `${book.game}/sheet.json`], () => page.parts());
  }
  const list = await askStore("sheets/list");
  const troubles = () => [
    ...("code" in list ? [`${say("sheet.not_read")} ${reasonFor(list)}`] : []),
    ...(id && "sheets" in list
      ? [say(list.sheets.some((it) => it.id === id) ? "sheet.not_read" : "sheet.missing")]
      : []),
    ...notMoved.map((it) => `${say("sheet.not_moved", { names: it.sheet.names.join(", ") })} ${reasonFor(it)}`),
  ];
  return openPage(FILES, listPage(books, "code" in list ? [] : list.sheets, troubles));
}
