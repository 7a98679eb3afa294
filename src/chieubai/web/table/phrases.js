import { gameInfo } from "../shared/games.js";

/**
 * The files of phrases that any table of this game needs.
 * @param {{name: string}} game
 */
export function tablePhrases(game) {
  const files = ["table/phrases.json", `${game.name}/cards.json`, `${game.name}/phrases.json`];
  return gameInfo(game.name).coach ? [...files, `${game.name}/reasons.json`] : files;
}
