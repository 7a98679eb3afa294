// Explains why one move beats another: their coins and chances, the hands they leave, and a guess at what follows.

import { createDialog } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { say, signed } from "../shared/i18n.js";
import { moveRow, roundToTenths } from "../table/coach-advice.js";
import { playerAt } from "../table/seats.js";
import { askCoach } from "./api.js";

/** @typedef {import("../shared/protocol.js").MoveValue} MoveValue */

/**
 * @typedef {object} Position
 * @property {import("../table/define-game.js").Game} game
 * @property {import("../table/types.js").State} state
 * @property {{deal: string, at: number}} place
 * @property {MoveValue[]} moves best first
 * @property {number} coins won before it
 * @property {string} played
 */

/** Guessed percentages are rounded to this, since they are too rough for more. */
const STEP = 5;
/** On a smaller screen the guesses start folded, so that the two hands are seen together. */
const ROOMY = "(min-width: 700px) and (min-height: 600px)";

/**
 * Opens the dialog that compares the best move with the one played, or with any other that the player picks.
 * @param {Position} position
 * @param {import("../shared/dom.js").Child[]} lead goes above the comparison
 */
export function showWhy(position, lead) {
  const { state, place, moves, played } = position;
  const box = createDialog("why", say("why"));
  const [body, compared] = [find(".body", box), el("div.compared", { "aria-live": "polite" })];
  let asked = 0;

  /** @param {MoveValue} other */
  async function compare(other) {
    const [mine, pair] = [++asked, [...new Set([moves[0], other])]];
    fill(
      compared,
      pair.map((moveValue) => moveColumn(position, moveValue)),
    );
    const drawn = await askCoach("coach/sequels", {
      ...place,
      seat: state.seat,
      moves: pair.map(({ move }) => move),
    }).then(
      ({ sequels }) => pair.map((moveValue, at) => moveColumn(position, moveValue, sequels[at])),
      ({ message }) => [el("p.error", {}, message)],
    );
    if (mine === asked) fill(compared, drawn);
  }

  const row = (/** @type {MoveValue} */ moveValue) => {
    const choose = () => {
      compare(moveValue);
      body.scrollTo(0, 0);
    };
    return el("li", {}, button(".move-value", {}, choose, figures(position, moveValue)));
  };
  fill(
    body,
    lead,
    compared,
    el("h3", {}, say("why.moves")),
    el("p.small", {}, say("why.moves.about")),
    el("ol.move-values", {}, moves.map(row)),
  );
  compare(moves.find(({ move }, at) => at > 0 && move === played) ?? moves[1] ?? moves[0]);
  box.showModal();
}

/**
 * Rounds a chance to a percentage. Only what is certain shows as 0 or 100. Halves go to the even number, so that
 * opposite chances add up to 100.
 * @param {number} chance
 */
export function percent(chance) {
  const exact = Math.round(1000 * chance) / 10;
  const whole = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  if (whole === 0 && chance > 0) return "<1";
  return whole === 100 && chance < 1 ? ">99" : whole;
}

/**
 * Draws a move with its expected coins and the chance of each outcome.
 * @param {Position} position
 * @param {MoveValue} moveValue
 */
function figures({ game, state, moves, coins, played }, moveValue) {
  const possible = Object.keys(moveValue.chances).filter((outcome) =>
    moves.some(({ chances }) => chances[outcome] >= 0.01),
  );
  const chances = possible.map((outcome) => say(`fate.${outcome}`, { share: percent(moveValue.chances[outcome]) }));
  return [
    el(
      "span",
      {},
      moveRow(game, moveValue.move, state.scene),
      moveValue.move === played && ` (${say("review.played")})`,
    ),
    el("strong", {}, say("coins", { count: signed(roundToTenths(coins + moveValue.coins)) })),
    el("span.small", {}, chances.join(" · ")),
  ];
}

/**
 * @param {Position} position
 * @param {MoveValue} moveValue
 * @param {import("../shared/protocol.js").MoveForecast} [forecast]
 */
function moveColumn(position, moveValue, forecast) {
  const best = moveValue === position.moves[0];
  return el(
    `section.${best ? "best" : "other"}`,
    {},
    el("h3", {}, say(best ? "why.best" : moveValue.move === position.played ? "why.played" : "why.other")),
    el("p.move-value", {}, figures(position, moveValue)),
    forecast ? forecastParts(position, forecast) : el("progress", { "aria-label": say("review.thinking") }),
  );
}

/**
 * Draws the hand that a move leaves, who could answer it, and a guess at the next moves.
 * @param {Position} position
 * @param {import("../shared/protocol.js").MoveForecast} forecast
 */
function forecastParts({ game, state }, { left, answers, line }) {
  const { row } = game.deck;
  const able = answers
    .map((share, seat) => ({ ...playerAt(state, seat), share: STEP * Math.round((100 * share) / STEP) }))
    .filter(({ share }) => share > 0)
    .map(({ name, share }) => `${name} ${Math.min(share, 100 - STEP)}%`);
  const step = (/** @type {[number, string]} */ [seat, move]) =>
    el("li", {}, el("bdi", {}, playerAt(state, seat).name), ": ", moveRow(game, move));
  return [
    (left.sets.length > 0 || left.loose) && [
      el("h4", {}, say(left.discard ? "why.leaves_after" : "why.leaves"), " ", left.discard && row(left.discard)),
      el("p.hand-left", {}, left.sets.map(row), left.loose && el("span", {}, say("left.loose"), " ", row(left.loose))),
    ],
    able.length > 0 && [el("h4", {}, say("left.answers")), el("p", {}, able.join(" · "))],
    line.length > 1 &&
      el(
        "details",
        { open: matchMedia(ROOMY).matches },
        el("summary", {}, say("why.line")),
        el("ol.guessed", {}, line.map(step)),
      ),
  ].flat();
}
