import { el } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { prefs } from "../shared/prefs.js";
import { say } from "../shared/words.js";
import { askCoach, COACHED, mistakeName, openAnswer } from "./api.js";

/**
 * @param {string} game
 * @param {[string, number][]} puzzles each one's theme and difficulty
 * @param {number} daily
 */
function shelf(game, puzzles, daily) {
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
        `a.puzzle.${solved(index) ? "solved" : ""}`,
        attributes,
        `${index + 1} `,
        el("span", {}, solved(index) ? "✓" : "★".repeat(puzzles[index][1])),
      );
    };
    return el(
      "details.theme",
      { "--done": numbers.filter(solved).length / numbers.length },
      el(
        "summary",
        {},
        `${say(`theme.${theme}`)} `,
        el("span", {}, `${numbers.filter(solved).length}/${numbers.length}`),
      ),
      el("p", {}, numbers.map(link)),
    );
  });
  const today = el("a.button.main", { href: `/${game}/puzzle#${daily + 1}` }, say("puzzles.daily"));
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

/** @param {import("../shared/protocol.js").Answers["coach/puzzles"]} answer */
const draw = ({ games, daily, mistakes }) => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("puzzles")),
    Object.entries(games).map(([game, puzzles]) => shelf(game, puzzles, daily[game])),
    COACHED.some(({ graded }) => graded) && [
      el("h2", {}, say("puzzles.own")),
      mistakes.length ? el("ul.rows", {}, mistakes.map(own)) : el("p", {}, say("puzzles.own.none")),
    ],
  ),
];

export const open = () => openAnswer(["coach/pages.css"], draw, askCoach("coach/puzzles"));
