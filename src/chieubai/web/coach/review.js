// Step through a finished deal at the table, with each of one seat's choices graded.

import { el, fill, find } from "../shared/dom.js";
import { number, say, signed } from "../shared/words.js";
import { moveRow, reasonText } from "../table/advice.js";
import { sheet } from "../table/dialogs.js";
import { askCoach, dealInAddress, download } from "./api.js";
import { graph } from "./graph.js";
import { button, OpenHands, panel, showTrouble, stateOf } from "./study.js";

/** @typedef {import("../table/types.js").Game} Game */

const tenths = (/** @type {number} */ coins) => Math.round(coins * 10) / 10 || 0;

/** @param {Game} game */
export async function adapt(game) {
  const { deal, seat } = dealInAddress();
  const shown = await askCoach("frames", { deal, seat }).catch(showTrouble);
  if (shown && shown.game !== game.name) location.replace(`/${shown.game}/review${location.hash}`);
  return shown && new Review(game, shown, deal).game;
}

class Review {
  /** @type {Map<number, any>} by frame */
  #judged = new Map();
  /** @type {any} */
  #summary = null;
  #trouble = "";
  #index = 0;
  #showing = 1;
  #hands = new OpenHands();
  #top = el("div");
  /** @type {(message: object) => void} */
  #tell = () => {};
  #plain;
  #deal;
  #token;
  /** @type {number[]} the frames at which the seat had a choice */
  #choices;

  /**
   * @param {Game} game
   * @param {any} deal
   * @param {string} token
   */
  constructor(game, deal, token) {
    this.#plain = game;
    this.#deal = deal;
    this.#token = token;
    this.#choices = [...deal.frames.keys()].filter((index) => deal.frames[index].choice);
    fill(panel, this.#top, this.#hands.element);
    /** @type {Game} */
    this.game = {
      ...game,
      path: `${game.name}/review`,
      buttons: ["back", "forward", "choice", "retry"],
      passesByItself: () => false,
      marked: () => game.cardsOf(this.#judged.get(this.#index)?.played ?? ""),
      judge: (state) => this.#verdict(state),
      drawCentre: (state, select) => {
        game.drawCentre(state, select);
        this.#hands.draw(game, state);
        this.#drawPanel();
      },
      source: (receive) => {
        this.#tell = receive;
        setTimeout(() => this.#work());
        return { send() {} };
      },
    };
  }

  async #work() {
    const asked = { deal: this.#token, seat: this.#deal.seat };
    this.#go(0);
    try {
      for (const index of this.#choices) {
        this.#judged.set(index, await askCoach("judge", { ...asked, at: this.#deal.frames[index].at }));
        this.#go(this.#index);
      }
      this.#summary = await askCoach("summary", asked);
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
    const retry = () => location.assign(`/${game}/practice#${this.#token}.${seat}.${frames[index].at}`);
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
    const judged = [...this.#judged.values()];
    const values = judged.map(({ coins, values, played }) => coins + values[played]);
    const marks = judged.map(({ grade }) => grade);
    if (judged.length) {
      values.unshift(judged[0].coins + judged[0].values[judged[0].best]);
      marks.unshift("end");
    }
    if (this.#summary && this.#deal.frames.at(-1).over) {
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
    const focused = document.activeElement?.id === "open-summary";
    fill(
      this.#top,
      el("h2", { id: "study-title" }, say("review.expected")),
      graph(label, values, { marks, here }),
      el("div.said", { "aria-live": "polite" }, this.#trouble || this.#judgement(this.#judged.get(this.#index))),
      this.#summary
        ? button(say("review.summary"), () => this.#showSummary(), "open-summary")
        : !this.#trouble && progress,
    );
    if (focused) find("#open-summary").focus();
  }

  /** @param {any} found */
  #judgement(found) {
    if (!found) return [el("p.small", {}, say(this.#summary ? "review.no_choice" : "review.thinking"))];
    const { played, coins, values } = found;
    const options = Object.entries(values).filter(([move, value]) => move === played || value >= values[played]);
    const row = (/** @type {[string, any]} */ [move, value]) =>
      el("li", {}, moveRow(this.#plain, move), " ", el("strong", {}, signed(tenths(coins + value))));
    return [this.#headline(found), el("ul.options", { "aria-label": say("review.options") }, options.map(row))];
  }

  /** @param {any} found */
  #headline({ grade, played, loss, reason }) {
    const cost = !["best", "good"].includes(grade) && ` ${say("review.cost", { coins: number(tenths(loss)) })}`;
    const verdict = el(`span.grade.${grade}`, {}, say(`grade.${grade}`));
    return el("p", {}, verdict, " ", moveRow(this.#plain, played), cost, " ", reasonText(this.#plain, reason));
  }

  #showSummary() {
    const [box, { frames, record, game }] = [sheet("summary", say("review.summary")), this.#deal];
    const moments = this.#summary.moments.map((/** @type {number} */ at) => {
      const index = this.#choices.find((frame) => frames[frame].at === at) ?? 0;
      const show = button(say("review.show"), () => {
        box.close();
        this.#go(index);
      });
      return el("li", {}, this.#headline(this.#judged.get(index)), show);
    });
    const parts = frames.at(-1).over ? ["dealt", "play", "luck", "result"] : ["dealt", "play"];
    const link = el("input", { readonly: true, value: location.href });
    link.addEventListener("focus", () => /** @type {HTMLInputElement} */ (link).select());
    fill(
      find(".body", box),
      el("h3", {}, say(moments.length ? "review.moments" : "review.no_moments")),
      moments.length > 0 && el("ul.moments", {}, moments),
      el(
        "dl.split",
        {},
        parts.flatMap((part) => [el("dt", {}, say(`review.${part}`)), el("dd", {}, signed(this.#summary[part]))]),
      ),
      el("label.option", {}, say("review.link"), link),
      el(
        "div.links",
        {},
        button(say("review.export"), () => download(`${game}.txt`, record)),
        el("a.button", { href: `/${game}` }, say("to_table")),
      ),
    );
    box.showModal();
  }
}
