// Draws Mậu binh's chart for /odds: the chance that each instant win is a hand's best.

import { chanceChart } from "../../web/pages/chance-chart.js";
import { getApi } from "../../web/shared/request.js";

/** Fetches the odds, and returns a function that draws their chart. */
export async function loadCharts() {
  const odds = await getApi("maubinh/odds");
  return () => [chanceChart("odds.maubinh", odds)];
}
