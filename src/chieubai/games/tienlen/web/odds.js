// Draws Tiến lên's charts for /odds: the chance of each instant win.

import { barChart } from "../../web/pages/bar-chart.js";
import { el } from "../../web/shared/dom.js";
import { formatNumber, say } from "../../web/shared/i18n.js";
import { getApi } from "../../web/shared/request.js";

/**
 * @param {string} key
 * @param {Record<string, number>} odds
 */
function instantWins(key, odds) {
  /** @type {[import("../../web/pages/bar-chart.js").RowName, number][]} */
  const rows = Object.entries(odds).map(([way, chance]) => [
    [
      say(`odds.${way}`),
      " ",
      el("span.small", {}, say("odds.one_in", { count: formatNumber(Math.round(1 / chance)) })),
    ],
    chance,
  ]);
  return barChart(say(key), [say("odds.hand"), say("odds.chance")], rows);
}

/** Fetches the odds, and returns a function that draws their charts. */
export async function loadCharts() {
  const [usual, extended] = await Promise.all([
    getApi("tienlen/odds"),
    getApi("tienlen/odds", { rules: "instant_wins=extended" }),
  ]);
  return () => [instantWins("odds.usual", usual), instantWins("odds.extended", extended)];
}
