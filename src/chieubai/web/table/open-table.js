// Opens a game's table, in the mode that the address names.

import { loadScript } from "../shared/app-config.js";
import { pathOf } from "../shared/navigation.js";
import { Rulebook } from "../shared/rulebook.js";
import { rememberTable } from "../shared/table-address.js";
import { buildTableLayout } from "./layout.js";
import { TableScreen } from "./table-screen.js";

/** The script of each mode, by the last part of its address. The player's own table needs none. */
const MODE_SCRIPTS = {
  table: "multiplayer/shared-table",
  review: "coach/review-mode",
  puzzle: "coach/puzzle-mode",
  practice: "coach/practice-mode",
  daily: "coach/daily-mode",
};

/**
 * Loads the mode's script and the game's files, and starts the table screen.
 * @param {import("./define-game.js").Game} game
 * @param {import("./define-game.js").ModeScript} [given] a mode to use in place of the address's
 */
export async function openTable(game, given) {
  const script = Reflect.get(MODE_SCRIPTS, pathOf().split("/")[2]);
  const book = Rulebook.of(game.name);
  /** @type {import("./define-game.js").ModeScript | undefined} */
  const mode = given ?? (script && (await loadScript(`${script}.js`)));
  if (!mode) rememberTable("");
  await buildTableLayout(game, mode?.files(game.name));
  const adapted = mode ? await mode.adapt(game) : game;
  if (adapted) new TableScreen(adapted, await book);
}
