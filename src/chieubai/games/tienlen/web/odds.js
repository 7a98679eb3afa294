import { bars } from "../../web/pages/chart.js";
import { ask } from "../../web/shared/rulebook.js";
import { number, say } from "../../web/shared/words.js";

/**
 * @param {string} key
 * @param {Record<string, number>} odds
 */
function instantWins(key, odds) {
  /** @type {[string, number][]} */
  const rows = Object.entries(odds).map(([way, chance]) => [
    `${say(`odds.${way}`)} (${say("odds.one_in", { count: number(Math.round(1 / chance)) })})`,
    chance,
  ]);
  return bars(say(key), [say("odds.hand"), say("odds.chance")], rows);
}

export async function loadCharts() {
  const [usual, extended] = await Promise.all([
    ask("tienlen/odds"),
    ask("tienlen/odds", { rules: "instant_wins=extended" }),
  ]);
  return () => [instantWins("odds.usual", usual), instantWins("odds.extended", extended)];
}
