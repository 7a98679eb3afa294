import { el } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { prefs } from "../shared/prefs.js";
import { say } from "../shared/words.js";
import { askCoach, COACH_PHRASES, loadFor, mistakeName } from "./api.js";

const FILES = [...COACH_PHRASES, "coach/pages.css"];
const { games, daily, mistakes } = await loadFor(FILES, () => askCoach("coach/puzzles"));

/**
 * @param {string} game
 * @param {[string, number][]} puzzles each one's theme and difficulty
 */
function shelf(game, puzzles) {
  const themes = [...new Set(puzzles.map(([theme]) => theme))].sort().map((theme) => {
    const numbers = [...puzzles.keys()]
      .filter((index) => puzzles[index][0] === theme)
      .sort((a, b) => puzzles[a][1] - puzzles[b][1]);
    const solved = (/** @type {number} */ index) => prefs.solved?.includes(`${game} ${index + 1}`);
    const link = (/** @type {number} */ index) => {
      const label = [
        say("puzzle", { count: index + 1 }),
        say(`difficulty.${puzzles[index][1]}`),
        solved(index) && say("puzzle.solved"),
      ];
      const attributes = { href: `/${game}/puzzle#${index + 1}`, title: label.filter(Boolean).join(", ") };
      return el(
        `a.button.${solved(index) ? "solved" : ""}`,
        attributes,
        `${index + 1} ${solved(index) ? "✓" : "★".repeat(puzzles[index][1])}`,
      );
    };
    return el(
      "details",
      {},
      el("summary", {}, `${say(`theme.${theme}`)} (${numbers.filter(solved).length}/${numbers.length})`),
      el("p.buttons", {}, numbers.map(link)),
    );
  });
  const today = el("a.button.main", { href: `/${game}/puzzle#${daily[game] + 1}` }, say("puzzles.daily"));
  return el(
    "section",
    {},
    el("h2", {}, gameInfo(game).title),
    el("p.buttons", {}, today, el("a.button", { href: `/${game}/practice` }, say("practice"))),
    themes,
  );
}

/** @param {import("../shared/protocol.js").OwnMistake} mistake */
function own({ game, deal, seat, at, code }) {
  const about = el("span", {}, `${gameInfo(game).title}: ${say(`kind.${code}`)}`);
  const href = `/${game}/puzzle#${deal}.${seat}.${at}`;
  const link = prefs.solved?.includes(mistakeName({ deal, seat, at }))
    ? el("a.button.solved", { href }, `✓ ${say("puzzle.solved")}`)
    : el("a.button", { href }, say("puzzles.try"));
  return el("li", {}, about, link);
}

openPage(FILES, () => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("puzzles")),
    Object.entries(games).map(([game, puzzles]) => shelf(game, puzzles)),
    el("h2", {}, say("puzzles.own")),
    mistakes.length ? el("ul.rows", {}, mistakes.map(own)) : el("p", {}, say("puzzles.own.none")),
  ),
]);
