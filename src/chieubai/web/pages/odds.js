import { el } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { ask } from "../shared/rulebook.js";
import { language, number, say } from "../shared/words.js";
import { bars, percent } from "./chart.js";
import { section } from "./lesson.js";

const LEAST_SHOWN = 0.0001;

const [{ hands }, usual, extended] = await Promise.all([
  ask("tusac/odds"),
  ask("tienlen/odds"),
  ask("tienlen/odds", { rules: "instant_wins=extended" }),
]);

/** @param {string} counted */
function spread(counted) {
  const [twenty, dealer] = hands;
  const rows = twenty[counted]
    .map((/** @type {number} */ chance, /** @type {number} */ count) => [String(count), chance, dealer[counted][count]])
    .filter((/** @type {number[]} */ [, ...chances]) => Math.max(...chances) >= LEAST_SHOWN);
  const mean = (/** @type {any} */ hand) =>
    hand[`mean_${counted}`].toLocaleString(language, { minimumFractionDigits: 3 });
  const some = (/** @type {any} */ hand) => percent(1 - hand[counted][0]);
  const facts = { mean: mean(twenty), dealer_mean: mean(dealer), some: some(twenty), dealer_some: some(dealer) };
  const headings = [say("odds.number"), say("odds.twenty"), say("odds.dealer")];
  return el("div", {}, bars(say(`odds.${counted}`), headings, rows), el("p.small", {}, say("odds.summary", facts)));
}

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

openPage(["pages/chart.css", "pages/odds.json"], () => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("odds")),
    el("p", {}, say("odds.about")),
    section("odds.tusac", ...["generals", "pairs", "khap", "quan"].map(spread)),
    section("odds.tienlen", instantWins("odds.usual", usual), instantWins("odds.extended", extended)),
  ),
]);
