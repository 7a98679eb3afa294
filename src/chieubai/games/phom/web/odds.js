// Draws Phỏm's charts for /odds: the chances of a dealt meld, of ù khan, and of the leader's going out at once.

import { chanceChart } from "../../web/pages/chance-chart.js";
import { getApi } from "../../web/shared/request.js";

/** Fetches the odds, and returns a function that draws their charts. */
export async function loadCharts() {
  const odds = await getApi("phom/odds");
  return () => [chanceChart("odds.phom", odds)];
}
