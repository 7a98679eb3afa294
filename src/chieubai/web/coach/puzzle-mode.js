// Shows a puzzle: one position at the table, with one best move to find.

import { toolButton } from "../shared/app-shell.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { later } from "../shared/screen-lifetime.js";
import { celebrate } from "../table/animations.js";
import { moveRow, reasonText } from "../table/coach-advice.js";
import { extendGame } from "../table/define-game.js";
import { playSound } from "../table/sound.js";
import { askCoach, dealInAddress, mistakeId } from "./api.js";
import { addCoachPanel, setTools, showError, toolLink } from "./coach-panel.js";
import { stateFromFrame } from "./frame-state.js";
import { showWhy } from "./why-dialog.js";

export { files } from "./coach-panel.js";

/** @typedef {import("../table/define-game.js").Game} Game */

/**
 * Fetches the puzzle, and returns the game as the puzzle plays it. The address names a numbered puzzle or a moment in a
 * deal; with neither, the coach chooses.
 * @param {Game} game
 */
export async function adapt(game) {
  try {
    if (!location.hash.slice(1)) {
      const theme = new URLSearchParams(location.search).get("habit") ?? "";
      const { fragment } = await askCoach("coach/next_puzzle", { game: game.name, theme });
      history.replaceState(history.state, "", `#${fragment}`);
    }
    const number = /^#\d+$/.test(location.hash) ? Math.max(1, Number(location.hash.slice(1))) : 0;
    return new Puzzle(game, await fetchPuzzle(game, number), number).game;
  } catch (error) {
    return showError(/** @type {Error} */ (error));
  }
}

/**
 * @param {Game} game
 * @param {number} number 0 for the moment that the address names
 * @param {string} [tried] a move for the coach to judge too
 */
function fetchPuzzle(game, number, tried) {
  return askCoach("coach/puzzle", { ...(number ? { game: game.name, at: number } : dealInAddress()), tried });
}

/** Stands in for the server during a puzzle: it checks each move tried, saves the attempt, and draws the feedback. */
class Puzzle {
  #panel = addCoachPanel();
  #feedback = el("div.said", { role: "status" });
  #reveal = toolButton("reveal", "key", "puzzle.show", () => this.#finish(false));
  /** The last move tried. */
  #tried = "";
  #done = false;
  #error = "";
  /** Whether a right move didn't count, since the answer was shown earlier today. */
  #seenToday = false;
  /** The last attempt being saved. The next waits for it, so that they are saved in order. */
  #saving = Promise.resolve();
  #baseGame;
  #puzzle;
  #number;
  #name;
  #state;

  /**
   * @param {Game} game
   * @param {import("../shared/protocol.js").ShownPuzzle} puzzle
   * @param {number} number 0 for the player's own mistake
   */
  constructor(game, puzzle, number) {
    this.#baseGame = game;
    this.#puzzle = puzzle;
    this.#number = number;
    this.#name = number ? `${game.name} ${number}` : mistakeId(dealInAddress());
    this.#state = stateFromFrame(puzzle.position, 0, number || Date.now()); // the hand's order is kept under that number
    setTools(toolLink("/puzzles", "list", "puzzles"), this.#reveal);
    this.game = extendGame(game, {
      hand: {
        shownMove: () => (this.#done ? this.#answer : ""),
        marked: (state) => (this.#done ? game.moves.cardsOf(this.#answer) : game.hand.marked(state)),
      },
      moves: { passesAutomatically: () => false },
      mat: {
        draw: (state, select) => {
          game.mat.draw(state, select);
          this.#draw();
        },
      },
      mode: {
        path: `${game.name}/puzzle`,
        source: (receive) => {
          this.#show = () => later(() => receive(this.#state));
          this.#show();
          return { send: (message) => (message.type === "move" ? this.#attempt(message.move) : this.#show()) };
        },
      },
    });
  }

  /** @type {() => unknown} */
  #show = () => {};

  get #solved() {
    return this.#puzzle.answers.includes(this.#tried);
  }

  get #answer() {
    return this.#solved ? this.#tried : this.#puzzle.answers[0];
  }

  /** @param {string} move */
  async #attempt(move) {
    try {
      // Where the moves are too many to list, each is judged as it is tried.
      if (!(move in this.#puzzle.reasons)) this.#puzzle = await fetchPuzzle(this.#baseGame, this.#number, move);
    } catch (error) {
      this.#error = /** @type {Error} */ (error).message;
      return this.#show();
    }
    const first = !this.#tried;
    this.#tried = move;
    playSound(this.#solved ? "win" : "refuse");
    if (this.#solved && !this.#done) return this.#finish(true);
    if (first && !this.#done) this.#saveAttempt(false);
    this.#show();
  }

  /** @param {boolean} solved */
  async #finish(solved) {
    const [{ name }, { deal, position }] = [this.#baseGame, this.#puzzle];
    if (this.#done) return;
    this.#done = true;
    document.body.classList.add("answered");
    if (solved) celebrate();
    this.#show();
    await this.#saveAttempt(solved, !solved); // or Next might choose this one again
    const focused = document.activeElement === this.#reveal;
    const why = toolButton("open-why", "eye", "why", () => this.#why());
    const playOn = toolLink(`/${name}/practice#${deal}.${position.seat}.9999`, "play", "puzzle.play_on");
    const next = toolLink(`/${name}/puzzle${location.search}`, "next", "puzzle.next");
    setTools(next, playOn, why); // the second half of a double tap on Answer then does no harm
    if (focused) why.focus();
  }

  /**
   * @param {boolean} right
   * @param {boolean} shown whether the player asked for the answer
   */
  #saveAttempt(right, shown = false) {
    this.#saving = this.#saving.then(async () => {
      try {
        const saved = await askCoach("coach/attempt", { puzzles: [this.#name], right, shown });
        this.#seenToday = right && saved.shown_today.length > 0;
      } catch (error) {
        this.#error = /** @type {Error} */ (error).message;
      }
      if (this.#error || this.#seenToday) this.#draw();
    });
    return this.#saving;
  }

  #why() {
    const { deal, position, moves } = this.#puzzle;
    const place = { deal, at: position.frames[0].at };
    showWhy({ game: this.#baseGame, state: this.#state, place, moves, coins: 0, played: this.#tried }, []);
  }

  #draw() {
    const [game, number, { reasons, theme, difficulty }] = [this.#baseGame, this.#number, this.#puzzle];
    let words = [/** @type {import("../shared/dom.js").Child} */ (say(number ? "puzzle.ask" : "puzzle.own.ask"))];
    if (this.#done) {
      const verdict = el("span.grade", {}, say(this.#solved ? "puzzle.right" : "puzzle.answer"));
      const answer = moveRow(game, this.#answer, this.#state.scene);
      words = [verdict, " ", answer, `. ${reasonText(game, reasons[this.#answer])}`];
    } else if (this.#tried) {
      words = [el("span.grade.mistake", {}, say("puzzle.wrong")), ` ${reasonText(game, reasons[this.#tried])}`];
    }
    const uncounted = this.#seenToday && el("p.small", {}, say("puzzle.seen_today"));
    fill(this.#feedback, el("p", {}, words), uncounted, this.#error && el("p.error", {}, this.#error));
    const title = [
      number ? say("puzzle", { count: number }) : say("puzzle.own"),
      difficulty && say(`difficulty.${difficulty}`),
      this.#done && theme && say("puzzle.trap", { habit: say(`kind.${theme}`) }), // any sooner, it gives the answer away
    ];
    fill(this.#panel, el("h2", { id: "study-title" }, title.filter(Boolean).join(" · ")), this.#feedback);
  }
}
