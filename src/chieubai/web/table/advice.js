// The coach's facts and moves, in the reader's language.

import { el, split } from "../shared/dom.js";
import { confirm } from "../shared/sheet.js";
import { capital, say } from "../shared/words.js";

/** @typedef {import("../shared/protocol.js").Fact} Fact */

/**
 * @param {import("./define-game.js").Game} game
 * @param {Fact} fact
 * @returns {string} what a move does, to follow the move or stand alone
 */
export function factText(game, fact) {
  const { brief = (/** @type {string} */ cards) => split(cards).map(game.deck.name).join(", ") } = game.deck;
  return say(`fact.${fact.code}`, { ...fact, cards: brief(fact.cards) });
}

/**
 * @param {import("./define-game.js").Game} game
 * @param {string} move
 * @param {unknown} [scene] in which it is made
 */
export function moveRow(game, move, scene) {
  const [cards, [verb]] = [
    (scene ? game.moves.groupMade(move, scene) : undefined) ?? game.moves.cardsOf(move).join(" "),
    split(move),
  ];
  const word = game.moves.buttons.includes(verb) && say(`button.${verb}`);
  return el("span.move", {}, word, word && cards && " ", cards && game.deck.row(cards));
}

/**
 * @param {import("./define-game.js").Game} game
 * @param {Fact | null} fact
 */
export function reasonText(game, fact) {
  return fact ? capital(say("fact.of_played", { fact: factText(game, fact) })) : "";
}

/** @param {number} coins */
export const tenths = (coins) => Math.round(coins * 10) / 10 || 0;

/**
 * The tutor's question.
 * @param {import("./define-game.js").Game} game
 * @param {import("../shared/protocol.js").Judgement} costly
 * @returns {Promise<boolean>} whether to play it anyway
 */
export function thinkAgain(game, { loss, reason }) {
  const text = `${say("tutor.cost", { coins: Math.round(loss) })} ${reasonText(game, reason)}`;
  return confirm({
    title: say("tutor.ask"),
    text,
    yes: say("tutor.anyway"),
    no: say("tutor.think"),
    aboutAMove: true,
    unwise: true,
  });
}

/** The moves that Hint goes round, one a press. */
export class Hints {
  #at = -1;
  #moves;
  #reasons;

  /** @param {import("../shared/protocol.js").Hints} reply */
  constructor({ moves, reasons }) {
    this.#moves = moves;
    this.#reasons = reasons;
  }

  /** @returns {string | undefined} */
  get shown() {
    return this.#moves[this.#at];
  }

  get best() {
    return this.#moves[0];
  }

  putAway() {
    this.#at = -1;
  }

  /**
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
