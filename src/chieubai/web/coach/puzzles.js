// Draws /puzzles: each game's puzzles, and the player's own mistakes that are due another try.

import { gamePanel, gamePanels, loadCovers } from "../pages/game-covers.js";
import { linkCard } from "../pages/link-card.js";
import { nothingYet } from "../pages/nothing-yet.js";
import { gameInfo } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { dayAndTime, say } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { askCoach, COACHED_GAMES, openCoachPage } from "./api.js";
import { onDayChange } from "./day-change.js";

/**
 * @param {string} game
 * @param {import("../shared/protocol.js").GamePuzzles} found
 */
function gameSection(game, { count, solved, daily, difficulty, daily_deal_done, streak }) {
  const link = (/** @type {number} */ number) =>
    el("a.puzzle", { href: `/${game}/puzzle#${number}`, title: say("puzzle", { count: number }) }, `${number}`);
  const [dailySolved, level] = [solved.includes(daily), say(`difficulty.${difficulty}`)];
  return gamePanel(
    game,
    say("puzzles.solved", { solved: solved.length, count }),
    linkCard(`/${game}/puzzle`, "play", say("puzzles.next", { level }), { about: say("puzzles.suits"), main: true }),
    linkCard(`/${game}/puzzle#${daily}`, "bulb", say("today.puzzle"), {
      about: say(dailySolved ? "today.puzzle.done" : "puzzles.daily.about"),
      done: dailySolved,
    }),
    linkCard(`/${game}/daily`, "calendar", say("daily"), {
      about: streak ? say("today.streak", { count: streak }) : say("today.deal"),
      done: daily_deal_done,
    }),
    solved.length > 0 &&
      el(
        "details.solved-puzzles",
        { "--done": solved.length / count },
        el("summary", {}, say("puzzles.again")),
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
  const title = el("strong", {}, say("puzzles.own.move", { game: gameInfo(game).title, move: at + 1 }));
  return el("li", {}, icon("bulb"), el("span", {}, title, el("span.small", {}, when)), again);
}

/** @param {import("../shared/protocol.js").PuzzleList} answer */
const draw = ({ games, mistakes, due, later, days_until_next }) => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("puzzles")),
    gamePanels(COACHED_GAMES, (game) => gameSection(game, games[game])),
    el("h2", {}, say("puzzles.own")),
    due
      ? el("p", {}, say("puzzles.due", { count: due }))
      : nothingYet(say(later ? "puzzles.none_due" : "puzzles.own.none")),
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

export async function open() {
  onDayChange(() => go("/puzzles", { replace: true }));
  const answered = migrateSolved()
    .catch(() => {}) // they are still there for next time
    .then(() => askCoach("coach/puzzles"));
  answered.catch(() => {}); // the page says why, once the covers have come
  return openCoachPage([...(await loadCovers()), "coach/pages.css"], draw, answered);
}
