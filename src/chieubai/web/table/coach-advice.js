// Puts the coach's facts and moves into the player's language, and asks the tutor's question.

import { confirm } from "../shared/dialog.js";
import { el, split } from "../shared/dom.js";
import { capitalise, say } from "../shared/i18n.js";

/** @typedef {import("../shared/protocol.js").MoveReason} MoveReason */

/**
 * Says what a move does, in words that can follow the move or stand alone.
 * @param {import("./define-game.js").Game} game
 * @param {MoveReason} fact
 * @returns {string}
 */
export function factText(game, fact) {
  const { brief = (/** @type {string} */ cards) => split(cards).map(game.deck.name).join(", ") } = game.deck;
  return say(`fact.${fact.code}`, { ...fact, cards: brief(fact.cards) });
}

/**
 * Draws a move as its button's word and a row of small cards.
 * @param {import("./define-game.js").Game} game
 * @param {string} move
 * @param {unknown} [scene] in which it is made
 */
export function moveRow(game, move, scene) {
  const [cards, [verb]] = [
    (scene ? game.moves.groupMade(move, scene) : undefined) ?? game.moves.cardsOf(move).join(" "),
    split(move),
  ];
  const word = game.moves.buttons.includes(verb) && game.moves.label(verb, scene);
  return game.moves.draw(move) ?? el("span.move", {}, word, word && cards && " ", cards && game.deck.row(cards));
}

/**
 * Returns a sentence on why the move played was costly, or "" if the coach has no reason.
 * @param {import("./define-game.js").Game} game
 * @param {MoveReason | null} fact
 */
export function reasonText(game, fact) {
  return fact ? capitalise(say("fact.of_played", { fact: factText(game, fact) })) : "";
}

/** @param {number} coins */
export const roundToTenths = (coins) => Math.round(coins * 10) / 10 || 0;

/**
 * Asks the tutor's question about a move that would cost coins.
 * @param {import("./define-game.js").Game} game
 * @param {import("../shared/protocol.js").GradedMove} costly
 * @returns {Promise<boolean>} whether to play it anyway
 */
export function confirmCostlyMove(game, { loss, reason }) {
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
