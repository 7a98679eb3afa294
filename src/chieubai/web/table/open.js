import { loadScript } from "../shared/games.js";
import { openTable } from "./table.js";

/**
 * Opens the table that the page's address names. The coach's kinds are loaded only when they are wanted.
 * @param {import("./types.js").Game} game
 */
export async function open(game) {
  const kind = location.pathname.split("/")[2];
  if (!["review", "puzzle", "practice"].includes(kind)) return openTable(game);
  const [{ adapt }, { openStudy }] = await Promise.all([loadScript(`coach/${kind}.js`), loadScript("coach/study.js")]);
  await openStudy(game);
  const adapted = await adapt(game);
  if (adapted) await openTable(adapted);
}
