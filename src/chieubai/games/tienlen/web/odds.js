// Draws Tiến lên's charts for /odds: the chance of each instant win.

import { chanceChart } from "../../web/pages/chance-chart.js";
import { getApi } from "../../web/shared/request.js";

/** Fetches the odds, and returns a function that draws their charts. */
export async function loadCharts() {
  const [usual, extended] = await Promise.all([
    getApi("tienlen/odds"),
    getApi("tienlen/odds", { rules: "instant_wins=extended" }),
  ]);
  return () => [chanceChart("odds.usual", usual), chanceChart("odds.extended", extended)];
}
