// Draws the home page's Today card: one game's daily deal, its puzzle of the day, and the streak.

import { askCoach, COACHED_GAMES } from "../coach/api.js";
import { onDayChange } from "../coach/day-change.js";
import { el, fill } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { language, say } from "../shared/i18n.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { linkCard } from "./link-card.js";

/** @type {Intl.DateTimeFormatOptions} everyone's day begins at midnight there */
const DAY_IN_VIETNAM = { weekday: "short", day: "numeric", month: "short", timeZone: "Asia/Ho_Chi_Minh" };

/** The card is drawn at once, and says how the day has gone when that is known. */
export class TodayCard {
  /** @type {Record<string, import("../shared/protocol.js").GamePuzzles>} by game */
  #found = {};
  #date = el("time");
  #streak = el("p.streak");
  #tasks = el("div.tasks");
  #game = (COACHED_GAMES.find(({ name }) => name === prefs.todaysGame) ?? COACHED_GAMES.at(0))?.name ?? "";

  constructor() {
    if (!this.#game) return;
    this.#ask();
    onDayChange(() => {
      this.#found = {};
      this.#ask();
    });
  }

  /** Returns the card, in the current language. It is null if no game has a daily deal. */
  draw() {
    if (!this.#game) return null;
    const choice = (/** @type {import("../shared/app-config.js").GameInfo} */ { name, title }) => {
      const radio = el("input", { type: "radio", name: "todays-game", checked: name === this.#game });
      radio.addEventListener("change", () => {
        this.#game = name;
        savePrefs({ todaysGame: name });
        this.#drawTasks();
        this.#ask();
      });
      return el("label", { lang: "vi" }, radio, title);
    };
    this.#drawTasks();
    return el(
      "section",
      { id: "today" },
      el("div.heading", {}, el("h2", {}, say("today")), this.#date, this.#streak),
      el("fieldset.switch", { "aria-label": say("invite.game") }, COACHED_GAMES.map(choice)),
      this.#tasks,
    );
  }

  async #ask() {
    const game = this.#game;
    const found = await askCoach("coach/daily_tasks", { game }).catch(() => null);
    if (found) this.#found[game] = found;
    if (this.#tasks.isConnected) this.#drawTasks();
  }

  #drawTasks() {
    const [game, found] = [this.#game, this.#found[this.#game]];
    const played = Boolean(found?.daily_deal_done);
    const about = say(played ? "today.deal.done" : "today.deal");
    const cards = [
      linkCard(`/${game}/daily`, "calendar", say("daily"), { about, done: played }),
      puzzleCard(game, found),
    ];
    fill(this.#date, new Date().toLocaleDateString(language, DAY_IN_VIETNAM));
    fill(this.#streak, Boolean(found?.streak) && [icon("flame"), say("today.streak", { count: found.streak })]);
    fill(this.#tasks, cards);
  }
}

/**
 * Creates the link to the day's puzzle. That may be a hard one, so a newcomer is offered an easy one in its place.
 * @param {string} game
 * @param {import("../shared/protocol.js").GamePuzzles | undefined} found
 */
function puzzleCard(game, found) {
  if (!found || found.newcomer)
    return linkCard(`/${game}/puzzle`, "bulb", say("today.puzzle"), { about: say("today.puzzle.about") });
  const done = found.solved.includes(found.daily);
  const about = say(done ? "today.puzzle.done" : "today.puzzle.about");
  return linkCard(`/${game}/puzzle#${found.daily}`, "bulb", say("today.puzzle"), { about, done });
}
