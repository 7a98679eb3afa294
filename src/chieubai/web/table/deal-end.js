// Decides when a deal's result is shown, and asks for the next deal.

import { find } from "../shared/dom.js";
import { later } from "../shared/screen-lifetime.js";
import { AccuracyNote } from "./accuracy-note.js";
import { NewDealConfirmation } from "./new-deal-confirmation.js";
import { hideResult, showResult } from "./result-panel.js";

const LAST_LOOK_MS = 1700;
/**
 * The result waits this long after Skip, so that the second half of a double tap or Enter finds no Next deal to press.
 */
const AFTER_SKIP_MS = 800;

/** Shows the result after a last look at the mat, and handles New deal and Next deal. */
export class DealEnd {
  #resultAt = 0;
  #timer = 0;
  #game;
  #connection;
  #input;
  #multiplayer;
  #confirmation;
  #accuracy;

  /**
   * @param {import("./define-game.js").Game} game
   * @param {import("./table-connection.js").TableConnection} connection
   * @param {import("./move-input.js").MoveInput} input
   * @param {import("../multiplayer/shared-table.js").SharedTableClient | null} multiplayer
   */
  constructor(game, connection, input, multiplayer) {
    this.#game = game;
    this.#connection = connection;
    this.#input = input;
    this.#multiplayer = multiplayer;
    this.#confirmation = new NewDealConfirmation(multiplayer);
    this.#accuracy = new AccuracyNote(game);
  }

  /**
   * Sets the time at which the result will appear, if this update ends the deal.
   * @param {import("./table-connection.js").Update} update
   */
  onUpdate({ state, old, following, dealing }) {
    const lastLook = following || dealing ? LAST_LOOK_MS : old ? AFTER_SKIP_MS : 0;
    if (!old) hideResult();
    this.#accuracy.onState(state);
    if (state.over && !old?.over) this.#resultAt = performance.now() + lastLook;
  }

  /**
   * Shows the result when its time comes, or hides it while a deal is in play.
   * @param {import("./types.js").State} state
   */
  draw(state) {
    clearTimeout(this.#timer);
    this.#confirmation.draw(state);
    if (!state.over || this.#game.mode.source) return hideResult();
    const nextDeal = this.#multiplayer?.mayDeal === false || this.#game.mode.oneDeal ? null : () => this.newDeal();
    const show = () =>
      showResult(this.#game, state, nextDeal, this.#multiplayer?.nextDealNote ?? "", this.#accuracy.draw());
    this.#timer = later(show, this.#resultAt - performance.now());
  }

  /** Asks the table for a new deal, after confirming if that would end one in play. */
  async newDeal() {
    const { state } = this.#connection;
    if (!state || this.#input.waiting || (this.#input.justActed && state.turn === 0)) return;
    if (state.over && find("#result").hidden) {
      this.#resultAt = 0; // nobody should miss a result that they haven't seen
      return this.draw(state);
    }
    if (!this.#game.mode.path && !(await this.#confirmation.ask(state))) return;
    if (this.#connection.state?.deal === state.deal) this.#input.sendAction("new_deal");
  }
}
