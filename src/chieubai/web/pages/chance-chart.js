// Draws the chances of a game's special hands, for /odds.

import { el } from "../shared/dom.js";
import { formatNumber, say } from "../shared/i18n.js";
import { getApi } from "../shared/request.js";
import { barChart } from "./bar-chart.js";

/**
 * Draws a bar for each kind of hand, with its chance also given as "1 in N".
 * @param {string} key of the chart's title
 * @param {Record<string, number>} odds by kind, each named by the phrase `odds.KIND`
 */
export function chanceChart(key, odds) {
  /** @type {[import("./bar-chart.js").RowName, number][]} */
  const rows = Object.entries(odds).map(([way, chance]) => {
    const oneIn = chance > 0.1 ? Math.round(10 / chance) / 10 : Math.round(1 / chance);
    return [
      [say(`odds.${way}`), " ", el("span.small", {}, say("odds.one_in", { count: formatNumber(oneIn) }))],
      chance,
    ];
  });
  return barChart(say(key), [say("odds.hand"), say("odds.chance")], rows);
}

/**
 * Fetches the odds of a game that has just one chart, and returns a function that draws it.
 * @param {string} game
 */
export async function loadChanceChart(game) {
  const odds = await getApi(`${game}/odds`);
  return () => [chanceChart(`odds.${game}`, odds)];
}
