// Draws Tứ Sắc's charts for /odds: how many generals, pairs, khạp and quằn a hand is dealt.

import { barChart, percent } from "../../web/pages/bar-chart.js";
import { el } from "../../web/shared/dom.js";
import { language, say } from "../../web/shared/i18n.js";
import { getApi } from "../../web/shared/request.js";

const LEAST_SHOWN = 0.0001;

/**
 * @param {any[]} hands
 * @param {string} counted
 */
function distributionChart([twenty, dealer], counted) {
  const rows = twenty[counted]
    .map((/** @type {number} */ chance, /** @type {number} */ count) => [String(count), chance, dealer[counted][count]])
    .filter((/** @type {number[]} */ [, ...chances]) => Math.max(...chances) >= LEAST_SHOWN);
  const mean = (/** @type {any} */ hand) =>
    hand[`mean_${counted}`].toLocaleString(language, { minimumFractionDigits: 3 });
  const some = (/** @type {any} */ hand) => percent(1 - hand[counted][0]);
  const facts = { mean: mean(twenty), dealer_mean: mean(dealer), some: some(twenty), dealer_some: some(dealer) };
  const headings = [say("odds.number"), say("odds.twenty"), say("odds.dealer")];
  return el("div", {}, barChart(say(`odds.${counted}`), headings, rows), el("p.small", {}, say("odds.summary", facts)));
}

/** Fetches the odds, and returns a function that draws their charts. */
export async function loadCharts() {
  const { hands } = await getApi("tusac/odds");
  return () => ["generals", "pairs", "khap", "quan"].map((counted) => distributionChart(hands, counted));
}
