// Steps through a finished deal at the table, with each of one seat's choices graded.

import { toolButton } from "../shared/app-shell.js";
import { el, fill } from "../shared/dom.js";
import { say, signed } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { later } from "../shared/screen-lifetime.js";
import { tableAddress } from "../shared/table-address.js";
import { moveRow } from "../table/coach-advice.js";
import { extendGame } from "../table/define-game.js";
import { askCoach, dealInAddress } from "./api.js";
import { addCoachPanel, setTools, showError, toolLink } from "./coach-panel.js";
import { stateFromFrame } from "./frame-state.js";
import { lineGraph } from "./line-graph.js";
import { OpenHands } from "./open-hands.js";
import { phraseButton } from "./phrase-button.js";
import { drawSummary, gradeLine, openSummary } from "./review-summary.js";
import { showWhy } from "./why-dialog.js";

export { files } from "./coach-panel.js";

/** @typedef {import("../table/define-game.js").Game} Game */
/** @typedef {import("../shared/protocol.js").ReplayFrames} ReplayFrames */

/**
 * Fetches the deal that the address names, and returns the game as its review shows it.
 * @param {Game} game
 */
export async function adapt(game) {
  const { deal, seat } = dealInAddress();
  const shown = await askCoach("coach/frames", { deal, seat }).catch(showError);
  if (shown?.game === game.name) return new Review(game, shown, deal).game;
  if (shown) go(`/${shown.game}/review${location.hash}`, { replace: true });
  return null;
}

/** Stands in for the server during a review: it sends the table each frame, and draws the grades beside the mat. */
class Review {
  /**
   * The coach's review. Its choices are in the order of `#choiceFrames`.
   * @type {import("../shared/protocol.js").Review | null}
   */
  #review = null;
  /**
   * The first review, once a deeper one has replaced it.
   * @type {import("../shared/protocol.js").Review | null}
   */
  #quickReview = null;
  #deepening = false;
  #error = "";
  #index = 0;
  #showing = 1;
  #hands = new OpenHands();
  #panel = addCoachPanel();
  #openSummary = toolButton("open-summary", "chart", "review.summary", () => this.#showSummary());
  /** @type {(reply: import("../table/types.js").Reply) => void} */
  #receive = () => {};
  #baseGame;
  #deal;
  #token;
  /** @type {number[]} the frames at which the seat had a choice */
  #choiceFrames;

  /**
   * @param {Game} game
   * @param {ReplayFrames} deal
   * @param {string} token
   */
  constructor(game, deal, token) {
    this.#baseGame = game;
    this.#deal = deal;
    this.#token = token;
    this.#choiceFrames = [...deal.frames.keys()].filter((index) => deal.frames[index].choice);
    document.body.classList.add("reviewing");
    setTools(toolLink(tableAddress(game.name), "play", "to_table.short"), this.#openSummary, this.#hands.toggle);
    this.game = extendGame(game, {
      hand: {
        shownMove: () => this.#judged(this.#index)?.found.played ?? "",
        marked: () => {
          const judged = this.#judged(this.#index);
          return game.moves.cardsOf(judged?.by_player ? judged.found.best : "");
        },
      },
      moves: {
        buttons: ["back", "forward", "choice", "retry"],
        prompt: (state) => this.#prompt(state),
        passesAutomatically: () => false,
      },
      mat: {
        draw: (state, select) => {
          game.mat.draw(state, select);
          this.#hands.draw(game, state);
          this.#drawPanel(state);
        },
      },
      mode: {
        path: `${game.name}/review`,
        source: (receive) => {
          this.#receive = receive;
          later(() => this.#load());
          return { send() {} };
        },
      },
    });
  }

  /** Shows the first frame, then fetches the quick review, and then the deeper one if there is any. */
  async #load() {
    const { frames, seat } = this.#deal;
    const [asked, named] = [{ deal: this.#token, seat }, location.hash.split(".").length > 2 && dealInAddress().at];
    const start = history.state?.step ?? this.#choiceFrames.find((index) => frames[index].at === named);
    this.#goTo(Math.min(start ?? 0, frames.length - 1));
    try {
      this.#review = await askCoach("coach/review", asked);
    } catch (error) {
      this.#error = /** @type {Error} */ (error).message;
    }
    this.#deepening = Boolean(this.#review?.deepens);
    this.#goTo(this.#index);
    if (start === undefined && !this.#index && !document.querySelector("dialog[open]")) this.#showSummary();
    if (!this.#deepening) return;
    const deeper = await askCoach("coach/deepen", asked).catch(() => null); // the quick review still stands
    if (deeper) [this.#quickReview, this.#review] = [this.#review, deeper];
    this.#deepening = false;
    this.#goTo(this.#index);
    this.#drawSummary();
  }

  /** @param {number} frame */
  #judged(frame, review = this.#review) {
    return review?.choices[this.#choiceFrames.indexOf(frame)];
  }

  /** @param {number} index */
  #goTo(index) {
    if (index < this.#index || index > this.#index + 1) this.#showing++;
    this.#index = index;
    this.#receive(stateFromFrame(this.#deal, index, this.#showing));
  }

  /**
   * @param {import("../table/types.js").State} state
   * @returns {import("../table/types.js").MovePrompt}
   */
  #prompt(state) {
    const [index, { frames, seat, game }] = [this.#index, this.#deal];
    const to = (/** @type {number | undefined} */ frame) =>
      frame !== undefined && frame in frames ? { act: () => this.#goTo(frame) } : { reason: say("review.no_further") };
    const retry = () => {
      history.replaceState({ step: index }, ""); // for Back
      go(`/${game}/practice#${this.#token}.${seat}.${frames[index].at}`);
    };
    const moves = {
      back: to(index - 1),
      forward: to(index + 1),
      choice: to(
        this.#choiceFrames.find((frame) => frame > index) ??
          (index < frames.length - 1 ? frames.length - 1 : undefined),
      ),
      retry: state.over ? { reason: say("refused.deal_over") } : { act: retry },
    };
    return { title: say("review.step", { at: index + 1, count: frames.length }), moves, main: "choice" };
  }

  /** @param {import("../table/types.js").State} state */
  #drawPanel(state) {
    const { choices: judged = [], summary } = this.#review ?? {};
    const values = judged.map(({ coins, found }) => coins + found.values[found.played]);
    const marks = judged.map(({ found, by_player }) => (by_player ? String(found.grade) : "end"));
    if (judged.length) {
      values.unshift(judged[0].coins + judged[0].found.values[judged[0].found.best]);
      marks.unshift("end");
    }
    if (summary && this.#deal.frames.at(-1)?.over) {
      values.push(summary.result);
      marks.push("end");
    }
    const label = say("review.chart", { values: values.map((value) => signed(Math.round(value))).join(", ") });
    const here = this.#deal.frames[this.#index].over
      ? values.length - 1
      : this.#choiceFrames.findLastIndex((frame) => frame <= this.#index) + 1;
    const pick = (/** @type {number} */ point) =>
      this.#goTo(point < 1 ? 0 : (this.#choiceFrames[point - 1] ?? this.#deal.frames.length - 1));
    const focused = this.#panel.contains(document.activeElement);
    fill(
      this.#panel,
      el("div.said", { "aria-live": "polite" }, this.#error || this.#commentary(state)),
      el("h2", { id: "study-title" }, say("review.expected")),
      lineGraph(label, values, { marks, here, pick }),
    );
    if (focused) this.#panel.querySelector("button")?.focus();
    this.#openSummary.setAttribute("aria-disabled", String(!summary));
  }

  /** @param {import("../table/types.js").State} state */
  #commentary(state) {
    const [game, judged] = [this.#baseGame, this.#judged(this.#index)];
    if (!judged) return el("p.small", {}, say(this.#review ? "review.no_choice" : "review.thinking"));
    const { at, coins, found, by_player } = judged;
    if (!by_player) return el("p", {}, moveRow(game, found.played, state.scene), " ", say("review.not_yours"));
    const was = this.#judged(this.#index, this.#quickReview)?.found.grade ?? found.grade;
    const position = { game, state, place: { deal: this.#token, at }, coins, moves: found.moves, played: found.played };
    const depth = this.#review?.deep && el("p.small", {}, say("why.deepened"));
    return [
      phraseButton("why", () => showWhy(position, [gradeLine(game, found, state.scene), depth])),
      gradeLine(game, found, state.scene),
      found.best !== found.played && el("p", {}, `${say("review.better")} `, moveRow(game, found.best, state.scene)),
      was !== found.grade && el("p.small", {}, say("review.changed", { grade: say(`grade.${was}`) })),
    ];
  }

  #showSummary() {
    if (!this.#review) return;
    openSummary(this.#baseGame);
    this.#drawSummary();
  }

  #drawSummary() {
    if (!this.#review) return;
    const { choices, summary } = this.#review;
    const moments = summary.moments.map((at) => {
      const place = choices.findIndex((it) => it.at === at);
      const index = this.#choiceFrames[place];
      return { found: choices[place].found, scene: this.#deal.frames[index].scene, show: () => this.#goTo(index) };
    });
    const ungraded = choices.filter(({ by_player }) => !by_player).length;
    drawSummary(this.#baseGame, this.#deal, summary, moments, this.#depth(this.#review), ungraded);
  }

  /**
   * Says how deeply the coach has looked, and what that changed while the player watched.
   * @param {import("../shared/protocol.js").Review} review
   */
  #depth({ choices, deep }) {
    const quick = this.#quickReview?.choices;
    if (!quick) return say(`review.${deep ? "deep" : this.#deepening ? "deepening" : "glance"}`);
    const count = choices.filter(
      ({ found, by_player }, at) => by_player && found.grade !== quick[at].found.grade,
    ).length;
    return say(count ? "review.deepened" : "review.upheld", { count });
  }
}
