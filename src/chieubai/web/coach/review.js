// Step through a finished deal at the table, with each of one seat's choices graded.

import { go } from "../shared/address.js";
import { el, fill } from "../shared/dom.js";
import { tool } from "../shared/frame.js";
import { gameInfo } from "../shared/games.js";
import { later } from "../shared/screen.js";
import { tableAddress } from "../shared/way-back.js";
import { say, signed } from "../shared/words.js";
import { askCoach, dealInAddress } from "./api.js";
import { judgement, showSummary } from "./grades.js";
import { graph } from "./graph.js";
import { addPanel, OpenHands, setTools, showTrouble, stateOf, toolLink } from "./study.js";

export { files } from "./study.js";

/** @typedef {import("../table/types.js").Game} Game */
/** @typedef {import("../shared/protocol.js").Frames} Frames */

/** @param {Game} game */
export async function adapt(game) {
  const { deal, seat } = dealInAddress();
  const shown = await askCoach("coach/frames", { deal, seat }).catch(showTrouble);
  if (shown?.game === game.name) return new Review(game, shown, deal).game;
  if (shown) go(`/${shown.game}/review${location.hash}`, { replace: true });
  return null;
}

class Review {
  /** @type {Map<number, import("../shared/protocol.js").Judged>} by frame */
  #judged = new Map();
  /** @type {import("../shared/protocol.js").Summary | null} */
  #summary = null;
  #trouble = "";
  #index = 0;
  #showing = 1;
  #hands = new OpenHands();
  #panel = addPanel();
  #openSummary = tool("open-summary", "chart", "review.summary", () => this.#showSummary());
  /** @type {(reply: import("../table/types.js").Reply) => void} */
  #tell = () => {};
  #plain;
  #graded;
  #deal;
  #token;
  /** @type {number[]} the frames at which the seat had a choice */
  #choices;

  /**
   * @param {Game} game
   * @param {Frames} deal
   * @param {string} token
   */
  constructor(game, deal, token) {
    this.#plain = game;
    this.#graded = gameInfo(game.name).graded;
    this.#openSummary.hidden = !this.#graded;
    this.#deal = deal;
    this.#token = token;
    this.#choices = [...deal.frames.keys()].filter((index) => deal.frames[index].choice);
    document.body.classList.add("reviewing");
    document.body.classList.toggle("ungraded", !this.#graded);
    setTools(toolLink(tableAddress(game.name), "play", "to_table"), this.#openSummary, this.#hands.toggle);
    /** @type {Game} */
    this.game = {
      ...game,
      path: `${game.name}/review`,
      buttons: ["back", "forward", "choice", "retry"],
      passesByItself: () => false,
      marked: () => game.cardsOf(this.#judged.get(this.#index)?.found.played ?? ""),
      judge: (state) => this.#verdict(state),
      drawCentre: (state, select) => {
        game.drawCentre(state, select);
        this.#hands.draw(game, state);
        this.#drawPanel();
      },
      source: (receive) => {
        this.#tell = receive;
        later(() => this.#work());
        return { send() {} };
      },
    };
  }

  async #work() {
    const asked = { deal: this.#token, seat: this.#deal.seat };
    this.#go(Math.min(history.state?.step ?? 0, this.#deal.frames.length - 1));
    if (!this.#graded) return;
    try {
      for (const index of this.#choices) {
        this.#judged.set(index, await askCoach("coach/judge", { ...asked, at: this.#deal.frames[index].at }));
        this.#go(this.#index);
      }
      this.#summary = await askCoach("coach/summary", asked);
    } catch (error) {
      this.#trouble = /** @type {Error} */ (error).message;
    }
    this.#go(this.#index);
    if (this.#summary && this.#index === 0 && !document.querySelector("dialog[open]")) this.#showSummary();
  }

  /** @param {number} index */
  #go(index) {
    if (index < this.#index || index > this.#index + 1) this.#showing++;
    this.#index = index;
    this.#tell(stateOf(this.#deal, index, this.#showing));
  }

  /**
   * @param {import("../table/types.js").State} state
   * @returns {import("../table/types.js").Verdict}
   */
  #verdict(state) {
    const [index, { frames, seat, game }] = [this.#index, this.#deal];
    const to = (/** @type {number | undefined} */ frame) =>
      frame !== undefined && frame in frames ? { act: () => this.#go(frame) } : { reason: say("review.no_further") };
    const retry = () => {
      history.replaceState({ step: index }, ""); // for Back
      go(`/${game}/practice#${this.#token}.${seat}.${frames[index].at}`);
    };
    const moves = {
      back: to(index - 1),
      forward: to(index + 1),
      choice: to(
        this.#choices.find((frame) => frame > index) ?? (index < frames.length - 1 ? frames.length - 1 : undefined),
      ),
      retry: state.over ? { reason: say("refused.deal_over") } : { act: retry },
    };
    return { title: say("review.step", { at: index + 1, count: frames.length }), moves, main: "choice" };
  }

  #drawPanel() {
    if (!this.#graded)
      return fill(
        this.#panel,
        el("h2", { id: "study-title" }, say("review")),
        el("p.said", {}, say("review.ungraded")),
      );
    const judged = [...this.#judged.values()];
    const values = judged.map(({ coins, found }) => coins + found.values[found.played]);
    const marks = judged.map(({ found }) => String(found.grade));
    if (judged.length) {
      values.unshift(judged[0].coins + judged[0].found.values[judged[0].found.best]);
      marks.unshift("end");
    }
    if (this.#summary && this.#deal.frames.at(-1)?.over) {
      values.push(this.#summary.result);
      marks.push("end");
    }
    const label = say("review.chart", { values: values.map((value) => signed(Math.round(value))).join(", ") });
    const here = this.#deal.frames[this.#index].over
      ? values.length - 1
      : this.#choices.findLastIndex((frame) => frame <= this.#index) + 1;
    const progress = el("progress", {
      max: this.#choices.length + 1,
      value: judged.length,
      "aria-label": say("review.thinking"),
    });
    const found = this.#judged.get(this.#index);
    const waiting = el("p.small", {}, say(this.#summary ? "review.no_choice" : "review.thinking"));
    const said = found ? judgement(this.#plain, found, this.#deal.frames[this.#index].scene) : waiting;
    const pick = (/** @type {number} */ point) =>
      this.#go(point < 1 ? 0 : (this.#choices[point - 1] ?? this.#deal.frames.length - 1));
    fill(
      this.#panel,
      el("h2", { id: "study-title" }, say("review.expected")),
      graph(label, values, { marks, here, pick }),
      el("div.said", { "aria-live": "polite" }, this.#trouble || said),
      !this.#summary && !this.#trouble && progress,
    );
    this.#openSummary.setAttribute("aria-disabled", String(!this.#summary));
  }

  #showSummary() {
    if (!this.#summary) return;
    const moments = this.#summary.moments.flatMap((at) => {
      const index = this.#choices.find((frame) => this.#deal.frames[frame].at === at) ?? 0;
      const found = this.#judged.get(index)?.found;
      return found ? [{ found, scene: this.#deal.frames[index].scene, show: () => this.#go(index) }] : [];
    });
    showSummary(this.#plain, this.#deal, this.#summary, moments);
  }
}
