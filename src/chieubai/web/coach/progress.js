import { bars } from "../pages/chart.js";
import { el } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { tableAddress } from "../shared/way-back.js";
import { number, say } from "../shared/words.js";
import { askCoach, COACHED, openAnswer } from "./api.js";
import { graph } from "./graph.js";

const tenths = (/** @type {number} */ value) => number(Math.round(value * 10) / 10);

/**
 * @param {string} game
 * @param {import("../shared/protocol.js").Progress} progress
 */
function charts(game, { deals, purse, places, reviewed, mean_loss, losses, mistakes, dealt }) {
  if (!deals)
    return [
      el("p", {}, say("deals.none")),
      el("p", {}, el("a.button.main", { href: tableAddress(game) }, say("to_table"))),
    ];
  const purseText = say("progress.purse", { coins: purse.at(-1), count: deals });
  const lossText = reviewed
    ? say("progress.loss", { coins: tenths(mean_loss), count: reviewed })
    : say("progress.unreviewed");
  const counted = (/** @type {string} */ prefix, /** @type {[string | number, number][]} */ rows) =>
    /** @type {[string, number][]} */ (rows.map(([name, count]) => [say(`${prefix}.${name}`), count]));
  const hands = dealt.filter(([, seen, expected]) => seen || expected >= 0.05);
  return [
    el("h3", {}, purseText),
    graph(purseText, purse, { level: purse[0] }),
    places.length > 0 &&
      bars(
        say("progress.places"),
        [say("progress.place"), say("progress.deals")],
        counted(
          "place",
          [...places].sort(([a], [b]) => (a || 9) - (b || 9)),
        ),
        number,
      ),
    gameInfo(game).graded && el("h3", {}, lossText),
    reviewed > 1 && graph(lossText, losses),
    mistakes.length > 0 &&
      bars(say("progress.mistakes"), [say("progress.kind"), say("progress.times")], counted("kind", mistakes), number),
    bars(
      say(`progress.dealt.${game}`),
      [say("progress.number"), say("progress.yours"), say("progress.expected")],
      hands.map(([count, ...both]) => [String(count), ...both]),
      tenths,
    ),
    el("p.small", {}, say("progress.fair")),
  ];
}

/** @param {import("../shared/protocol.js").Progress[]} all */
const draw = (all) => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("progress")),
    COACHED.map(({ name, title }, index) => el("section", {}, el("h2", {}, title), charts(name, all[index]))),
  ),
];

export function open() {
  const asking = Promise.all(COACHED.map(({ name }) => askCoach("coach/progress", { game: name })));
  return openAnswer(["pages/chart.css", "coach/graph.css"], draw, asking);
}
