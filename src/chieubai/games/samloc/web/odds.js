// Draws Sâm lốc's chart for /odds: the chance of each instant win.

import { chanceChart } from "../../web/pages/chance-chart.js";
import { getApi } from "../../web/shared/request.js";

/** Fetches the odds, and returns a function that draws their chart. */
export async function loadCharts() {
  const odds = await getApi("samloc/odds");
  return () => [chanceChart("odds.samloc", odds)];
}
