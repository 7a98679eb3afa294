import { pathOf } from "../shared/address.js";
import { loadScript } from "../shared/games.js";
import { Rulebook } from "../shared/rulebook.js";
import { rememberTable } from "../shared/way-back.js";
import { layTable } from "./layout.js";
import { Table } from "./table.js";

/** What each kind of table adds to one's own, by the end of its address. */
const KINDS = {
  table: "company/party",
  review: "coach/review",
  puzzle: "coach/puzzle",
  practice: "coach/practice",
  daily: "coach/daily",
};

/**
 * Opens the table that the address names.
 * @param {import("./define-game.js").Game} game
 * @param {import("./define-game.js").ModeScript} [given] in place of the address's
 */
export async function openTable(game, given) {
  const script = Reflect.get(KINDS, pathOf().split("/")[2]);
  const book = Rulebook.of(game.name);
  /** @type {import("./define-game.js").ModeScript | undefined} */
  const kind = given ?? (script && (await loadScript(`${script}.js`)));
  if (!kind) rememberTable("");
  await layTable(game, kind?.files(game.name));
  const adapted = kind ? await kind.adapt(game) : game;
  if (adapted) new Table(adapted, await book);
}
