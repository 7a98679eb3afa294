// Draws a match's standings, in mid-deal or between deals, and its podium at the end.

import { el, fill, find } from "../shared/dom.js";
import { flower } from "../shared/drawings.js";
import { framed } from "../shared/faces.js";
import { language, say, signed } from "../shared/i18n.js";
import { cpuPortrait } from "../shared/portraits.js";
import { avatar, cpuName } from "./seats.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("../shared/protocol.js").MatchState} Match */

const STEPS = 3;

/**
 * Returns the players in order, with their places. Those with equal coins share a place.
 * @param {State} state
 * @param {Match} match
 */
function ranked(state, { scores }) {
  return scores.map(({ account, name, seat, coins }) => {
    const [you, place] = [seat === state.seat, scores.findIndex((other) => other.coins === coins) + 1];
    const mood = place === 1 ? "glad" : "";
    const absent = () => framed(name ? flower(0) : cpuPortrait(account), mood);
    const face = seat === null ? absent() : avatar(state, seat, mood);
    return { you, place, coins, face, name: you ? say("you") : (name ?? cpuName(account, state.mode === "shared")) };
  });
}

/**
 * Says who won the match, or who shared it.
 * @param {State} state
 * @param {Match} match
 */
export function matchTitle(state, match) {
  const winners = ranked(state, match).filter(({ place }) => place === 1);
  if (winners.length === 1) return say("match.won", { name: winners[0].name, you: winners[0].you });
  return say("match.shared", { names: new Intl.ListFormat(language).format(winners.map(({ name }) => name)) });
}

/**
 * Draws the first three players on a podium.
 * @param {State} state
 * @param {Match} match
 */
export function podium(state, match) {
  const steps = ranked(state, match)
    .slice(0, STEPS)
    .map(({ face, name, place, coins }) =>
      el(
        "li",
        { "--place": place },
        face,
        el("bdi.name", {}, name),
        el("span.step", {}, el("b", {}, String(place)), ` ${signed(coins)}`),
      ),
    );
  return el("ol.podium", {}, steps);
}

/**
 * Draws the standings: all of them, or only those below the podium.
 * @param {State} state
 * @param {Match} match
 * @param {boolean} belowPodium
 */
export function matchStandings(state, match, belowPodium) {
  if (!match.deal) return el("p.small", {}, say("match.from_next", { count: match.length }));
  const rows = ranked(state, match)
    .slice(belowPodium ? STEPS : 0)
    .map(({ you, name, place, coins }) =>
      el(
        `li.${you ? "own" : ""}`,
        {},
        el("b", {}, String(place)),
        el("bdi", {}, name),
        el("strong", {}, signed(coins)),
      ),
    );
  const when = state.over ? "match.after" : "match.during";
  const title = !belowPodium && el("h3", {}, say(when, { deal: match.deal, count: match.deals }));
  return el("section.match", {}, title, el("ol", {}, rows));
}

/**
 * Draws the standings of a match that is under way, or returns false if there is none.
 * @param {State | null} state
 */
export function standingsSoFar(state) {
  return Boolean(state?.match?.deal) && state?.match && matchStandings(state, state.match, false);
}

/**
 * Redraws the standings over the log, which only a wide screen shows.
 * @param {State} state
 */
export function drawSideStandings(state) {
  fill(find("#side-standings"), standingsSoFar(state));
}
