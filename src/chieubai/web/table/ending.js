// The end of a deal: when its result is shown, and asking for the next.

import { find } from "../shared/dom.js";
import { later } from "../shared/screen.js";
import { Accuracy } from "./accuracy.js";
import { Redeal } from "./redeal.js";
import { hideResult, showResult } from "./result.js";

const LAST_LOOK_MS = 1700;
/** So that the second half of a double tap, or of a double Enter, finds no Next deal to press. */
const AFTER_SKIP_MS = 800;

export class Ending {
  #resultAt = 0;
  #timer = 0;
  #game;
  #feed;
  #turn;
  #party;
  #redeal;
  #accuracy;

  /**
   * @param {import("./define-game.js").Game} game
   * @param {import("./feed.js").Feed} feed
   * @param {import("./turn.js").Turn} turn
   * @param {import("../company/party.js").Party | null} party
   */
  constructor(game, feed, turn, party) {
    this.#game = game;
    this.#feed = feed;
    this.#turn = turn;
    this.#party = party;
    this.#redeal = new Redeal(party);
    this.#accuracy = new Accuracy(game);
  }

  /** @param {import("./feed.js").Update} update */
  follow({ state, old, following, dealing }) {
    const lastLook = following || dealing ? LAST_LOOK_MS : old ? AFTER_SKIP_MS : 0;
    if (!old) hideResult();
    this.#accuracy.follow(state);
    if (state.over && !old?.over) this.#resultAt = performance.now() + lastLook;
  }

  /** @param {import("./types.js").State} state */
  draw(state) {
    clearTimeout(this.#timer);
    this.#redeal.draw(state);
    if (!state.over || this.#game.mode.source) return hideResult();
    const nextDeal = this.#party?.mayDeal === false || this.#game.mode.oneDeal ? null : () => this.newDeal();
    const show = () => showResult(this.#game, state, nextDeal, this.#party?.nextDeal ?? "", this.#accuracy.draw());
    this.#timer = later(show, this.#resultAt - performance.now());
  }

  async newDeal() {
    const { state } = this.#feed;
    if (!state || this.#turn.waiting || (this.#turn.justActed && state.turn === 0)) return;
    if (state.over && find("#result").hidden) {
      this.#resultAt = 0; // nobody should miss a result that they haven't seen
      return this.draw(state);
    }
    if (!this.#game.mode.path && !(await this.#redeal.ask(state))) return;
    if (this.#feed.state?.deal === state.deal) this.#turn.act("new_deal");
  }
}
