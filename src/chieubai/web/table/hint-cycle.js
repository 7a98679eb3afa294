// Steps through the moves that Hint suggests.

import { say } from "../shared/i18n.js";
import { factText } from "./coach-advice.js";

/** The hints for one turn, best first. Each press of Hint shows the next, and then the first again. */
export class HintCycle {
  #at = -1;
  #moves;
  #reasons;

  /** @param {import("../shared/protocol.js").Hints} reply */
  constructor({ moves, reasons }) {
    this.#moves = moves;
    this.#reasons = reasons;
  }

  /**
   * The move that the last press of Hint suggested, if it is still on show.
   * @returns {string | undefined}
   */
  get shown() {
    return this.#moves[this.#at];
  }

  get best() {
    return this.#moves[0];
  }

  /** Makes the next press show the best move again. */
  reset() {
    this.#at = -1;
  }

  /**
   * Moves on to the next hint, and returns its move with a note for the status line.
   * @param {import("./define-game.js").Game} game
   * @param {boolean} forced whether there is only one legal move
   */
  next(game, forced) {
    this.#at = (this.#at + 1) % this.#moves.length;
    const [move, fact] = [this.#moves[this.#at], this.#reasons[this.#at]];
    const plain =
      move === game.moves.pass
        ? say(fact ? "hint.pass_because" : forced ? "hint.only_pass" : "hint.pass")
        : say(this.#at && fact ? "hint.worse" : "hint.of", { at: this.#at + 1, count: this.#moves.length });
    const why = fact
      ? factText(game, fact)
      : this.#at === 0 && move !== game.moves.pass && !forced && say("hint.no_reason");
    return { move, note: why ? `${plain}: ${why}` : plain };
  }
}
