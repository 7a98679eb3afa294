// Draws /puzzles: each game's puzzles, and the player's own mistakes that are due another try.

import { gameInfo } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { dayAndTime, say } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { askCoach, openCoachPage } from "./api.js";
import { onDayChange } from "./day-change.js";

/**
 * @param {string} game
 * @param {import("../shared/protocol.js").GamePuzzles} gameSection
 */
function gameSection(game, { count, solved, daily, difficulty, daily_deal_done, streak }) {
  const done = solved.includes(daily);
  const link = (/** @type {number} */ number) =>
    el("a.puzzle.solved", { href: `/${game}/puzzle#${number}`, title: say("puzzle", { count: number }) }, `${number}`);
  return el(
    "section",
    {},
    el("h2", {}, gameInfo(game).title),
    el(
      "p.buttons",
      {},
      el("a.button.main", { href: `/${game}/puzzle` }, say("puzzles.next", { level: say(`difficulty.${difficulty}`) })),
      el(`a.button.${done ? "solved" : ""}`, { href: `/${game}/puzzle#${daily}` }, done && "✓ ", say("puzzles.daily")),
      el(
        `a.button.${daily_deal_done ? "solved" : ""}`,
        { href: `/${game}/daily` },
        daily_deal_done && "✓ ",
        say("daily"),
      ),
      el("a.button", { href: `/${game}/practice` }, say("practice")),
    ),
    streak > 0 && el("p.small", {}, say("puzzles.streak", { count: streak })),
    solved.length > 0 &&
      el(
        "details.theme",
        { "--done": solved.length / count },
        el("summary", {}, say("puzzles.solved", { solved: solved.length, count })),
        el("p", {}, solved.map(link)),
      ),
  );
}

/**
 * Draws one of the player's mistakes. It doesn't say what was wrong, since that would give the answer away.
 * @param {import("../shared/protocol.js").OwnMistake} mistake
 */
function mistakeRow({ game, deal, seat, at, dealt_at }) {
  const when = dayAndTime(dealt_at);
  const again = el("a.button", { href: `/${game}/puzzle?habit=own#${deal}.${seat}.${at}` }, say("puzzles.try"));
  return el("li", {}, el("span", {}, gameInfo(game).title, el("span.small", {}, when)), again);
}

/** @param {import("../shared/protocol.js").PuzzleList} answer */
const draw = ({ games, mistakes, due, later, days_until_next }) => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("puzzles")),
    Object.entries(games).map(([game, found]) => gameSection(game, found)),
    el("h2", {}, say("puzzles.own")),
    el("p", {}, say(due ? "puzzles.due" : later ? "puzzles.none_due" : "puzzles.own.none", { count: due })),
    due > 0 && el("ul.rows", {}, mistakes.map(mistakeRow)),
    days_until_next !== null && el("p.small", {}, say("puzzles.later", { later, count: days_until_next })),
  ),
];

/** Sends the server any solved puzzles that the first release kept in the browser. */
async function migrateSolved() {
  if (!prefs.solved?.length) return;
  await askCoach("coach/attempt", { puzzles: prefs.solved, right: true });
  savePrefs({ solved: [] });
}

export function open() {
  onDayChange(() => go("/puzzles", { replace: true }));
  const answered = migrateSolved()
    .catch(() => {}) // they are still there for next time
    .then(() => askCoach("coach/puzzles"));
  return openCoachPage(["coach/pages.css"], draw, answered);
}
