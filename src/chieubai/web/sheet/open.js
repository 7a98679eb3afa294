// The score sheet for real cards: `/sheet` lists them and starts one, and `/sheet#ID` is one.

import { GAMES } from "../shared/games.js";
import { openPage } from "../shared/page.js";

import { say } from "../shared/words.js";
import { listPage } from "./list.js";
import { migrateSheets } from "./migrate.js";
import { SheetPage } from "./page.js";
import { rulebookInPoints } from "./setup.js";
import { askStore, reasonFor } from "./sheets.js";

const FILES = ["sheet/sheet.css", "sheet/phrases.json"];

export async function open() {
  const games = GAMES.filter(({ sheet }) => sheet).map(({ name }) => name);
  const id = location.hash.slice(1);
  const notMoved = await migrateSheets();
  const found = id ? await askStore("sheets/open", { sheet_id: id }) : null;
  const stored = found && "sheet" in found ? found : null;
  if (stored && games.includes(stored.sheet.game)) {
    const book = await rulebookInPoints(stored.sheet.game);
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
  return openPage(FILES, await listPage(games, "code" in list ? [] : list.sheets, troubles));
}
