import { gameInfo } from "../shared/games.js";

/**
 * The files of phrases that any table of this game needs.
 * @param {string} game
 */
export function tablePhrases(game) {
  const own = ["cards", "phrases", ...(gameInfo(game).coach ? ["reasons"] : [])];
  return ["table/phrases.json", ...own.map((name) => `${game}/${name}.json`)];
}
