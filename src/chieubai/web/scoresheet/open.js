// Opens the score sheet for real cards: /sheet lists the sheets and starts one, and /sheet#ID shows one.

import { GAMES, gameFiles } from "../shared/app-config.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";
import { askSheets, reasonFor } from "./api.js";
import { migrateSheets } from "./migrate.js";
import { listPage } from "./sheet-list.js";
import { SheetPage } from "./sheet-page.js";
import { rulebookInPoints } from "./sheet-settings.js";

const FILES = ["scoresheet/sheet.css", "scoresheet/phrases.json"];

export async function open() {
  const games = GAMES.filter(({ sheet }) => sheet).map(({ name }) => name);
  const id = location.hash.slice(1);
  const notMoved = await migrateSheets();
  const found = id ? await askSheets("sheets/open", { sheet_id: id }) : null;
  const stored = found && "sheet" in found ? found : null;
  if (stored && games.includes(stored.sheet.game)) {
    const book = await rulebookInPoints(stored.sheet.game);
    const page = new SheetPage(stored, book);
    const files = [...gameFiles(book.game, "phrases.json"), ...FILES, ...gameFiles(book.game, "sheet.json")];
    return openPage(files, () => page.parts());
  }
  const list = await askSheets("sheets/list");
  const errors = () => [
    ...("code" in list ? [`${say("sheet.not_read")} ${reasonFor(list)}`] : []),
    ...(id && "sheets" in list
      ? [say(list.sheets.some((it) => it.id === id) ? "sheet.not_read" : "sheet.missing")]
      : []),
    ...notMoved.map((it) => `${say("sheet.not_moved", { names: it.sheet.names.join(", ") })} ${reasonFor(it)}`),
  ];
  return openPage(FILES, await listPage(games, "code" in list ? [] : list.sheets, errors));
}
