// Draws /progress: the player's skill, habits, purse and places in each game.

import { barChart } from "../pages/bar-chart.js";
import { gamePanel, gamePanels, loadCovers } from "../pages/game-covers.js";
import { linkCard } from "../pages/link-card.js";
import { gameFiles } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { formatNumber, hasPhrase, say, withPhrases } from "../shared/i18n.js";
import { tableAddress } from "../shared/table-address.js";
import { roundToTenths } from "../table/coach-advice.js";
import { askCoach, COACHED_GAMES, openCoachPage } from "./api.js";
import { lineGraph } from "./line-graph.js";

/** @typedef {import("../shared/protocol.js").Progress} Progress */

/** @param {Progress} progress */
function skillParts({ skill, skills, levels }) {
  const mark = (/** @type {[string, number]} */ [level, at]) => el("span", { "--at": at }, say(`skill.${level}`));
  const own = skill && [el("i", { "--at": skill.low, "--to": skill.high }), el("b", { "--at": skill.value })];
  const gauge = el("div.gauge", { "aria-hidden": "true" }, own, Object.entries(levels).map(mark));
  if (!skill) return [gauge, el("p.small", {}, say("skill.none"))];
  const history = say("skill.history");
  return [
    gauge,
    el("p.small", {}, say("skill.about", { ...skill, ...levels, loss: roundToTenths(skill.loss) })),
    skills.length > 1 && el("h3", {}, history),
    skills.length > 1 &&
      lineGraph(`${history}: ${skills.join(", ")}`, skills, {
        marks: skills.map(() => "point"),
        levels: Object.values(levels),
        names: Object.keys(levels).map((level) => say(`skill.${level}`)),
      }),
  ];
}

/**
 * @param {string} game
 * @param {Progress} progress
 */
function habitParts(game, { habits, recent }) {
  const row = (/** @type {import("../shared/protocol.js").RecurringMistake} */ { code, times, loss }) =>
    el(
      "li",
      {},
      el(
        "span",
        {},
        el("strong", {}, say(`kind.${code}`)),
        el("span.small", {}, say("progress.habit", { count: times, coins: Math.round(loss) })),
      ),
      el("a.button", { href: `/${game}/puzzle?habit=${code}` }, say("progress.practise")),
    );
  const known = habits.filter(({ code }) => hasPhrase(`kind.${code}`));
  return known.length
    ? [el("h3", {}, say("progress.habits", { count: recent })), el("ul.rows", {}, known.map(row))]
    : [];
}

/** @param {Progress} progress */
function figures({ skill, deals, places, purse }) {
  const wins = places.find(([place]) => place === 1)?.[1] ?? 0;
  const figure = (/** @type {string} */ key, /** @type {number | undefined} */ value) =>
    el(
      `div.${key}`,
      {},
      el("dt", {}, say(`progress.${key}`)),
      el("dd", {}, value === undefined ? "–" : formatNumber(value)),
    );
  return el(
    "dl.figures",
    {},
    figure("skill", skill?.value),
    figure("deals", deals),
    figure("firsts", wins),
    figure("coins", purse.at(-1)),
  );
}

/**
 * @param {string} game
 * @param {Progress} progress
 */
function charts(game, progress) {
  const { deals, purse, places, dealt } = progress;
  const play = { about: say("progress.play.about"), main: true };
  if (!deals) return [...skillParts(progress), linkCard(tableAddress(game), "play", say("progress.play"), play)];
  const purseText = say("progress.purse", { coins: purse.at(-1) });
  const counted = (/** @type {string} */ prefix, /** @type {[string | number, number][]} */ rows) =>
    /** @type {[string, number][]} */ (rows.map(([name, count]) => [say(`${prefix}.${name}`), count]));
  const hands = dealt.filter(([, seen, expected]) => seen || expected >= 0.05);
  return [
    ...skillParts(progress),
    ...habitParts(game, progress),
    purse.length > 1 && el("h3", {}, purseText),
    purse.length > 1 &&
      lineGraph(purseText, purse, {
        levels: [Math.min(...purse), Math.max(...purse)],
        marks: purse.length <= 50 ? purse.map(() => "point") : [],
      }),
    places.length > 0 &&
      barChart(
        say("progress.places", { count: deals }),
        [say("progress.place"), say("progress.deals")],
        counted(
          "place",
          [...places].sort(([a], [b]) => (a || 9) - (b || 9)),
        ),
        formatNumber,
      ),
    hands.length > 0 &&
      barChart(
        say(`progress.dealt.${game}`),
        [say("progress.number"), say("progress.yours"), say("progress.expected")],
        hands.map(([count, ...both]) => [String(count), ...both]),
        (value) => formatNumber(roundToTenths(value)),
      ),
    hands.length > 0 && el("p.small", {}, say("progress.fair")),
  ];
}

/**
 * Draws each game's progress, with the games that have been played first.
 * @param {Progress[]} all
 */
function panels(all) {
  const games = COACHED_GAMES.map(({ name }, at) => ({ name, progress: all[at] }));
  games.sort((a, b) => Number(!a.progress.deals) - Number(!b.progress.deals));
  return gamePanels(games, (name, at) => {
    const { progress } = games[at];
    const drawn = withPhrases(gameFiles(name, "coach.json"), () => charts(name, progress));
    return gamePanel(name, !progress.deals && say("deals.none"), figures(progress), drawn);
  });
}

const unreviewed = (/** @type {Progress[]} */ all) => Math.min(...all.map((it) => it.unreviewed));

/** @param {Progress[]} all */
const draw = (all) => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("progress")),
    unreviewed(all) > 0 && el("p.small", { role: "status" }, say("progress.catching_up", { count: unreviewed(all) })),
    panels(all),
  ),
];

async function askAll() {
  const all = [];
  // One at a time, or each request would review the same waiting deals.
  for (const { name } of COACHED_GAMES) all.push(await askCoach("coach/progress", { game: name }));
  return all;
}

export async function open() {
  /** @type {Progress[]} */
  let all = [];
  const ask = async () => {
    all = await askAll();
  };
  const phrases = COACHED_GAMES.flatMap(({ name }) => gameFiles(name, "coach.json"));
  const redraw = await openCoachPage(
    [...(await loadCovers()), "pages/bar-chart.css", "coach/line-graph.css", "coach/pages.css", ...phrases],
    () => draw(all),
    ask(),
  );
  const catchUp = async () => {
    while (all.length && unreviewed(all)) await ask().then(redraw);
  };
  catchUp().catch(() => {}); // the page already says that some are left
}
