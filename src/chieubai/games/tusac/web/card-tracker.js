// Draws the contents of Tứ Sắc's card tracker.

import { el, split } from "../../web/shared/dom.js";

import { say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { chip, deck, deckGrid } from "./cards.js";

/** @typedef {import("./types.js").State} State */

/**
 * Draws how many of each card are unseen, the dead cards, and each seat's laid groups.
 * @param {State} state
 * @param {boolean} counting whether to work out what is unseen
 */
export function trackerContent(state, counting) {
  const { unseen, dead, laid } = state.scene;
  const cell = (/** @type {string} */ card) =>
    el(
      `div.tracked.${unseen[card] ? "" : "gone"}`,
      { role: "img", "aria-label": `${deck.name(card)}: ${say("tracker.unseen", { count: unseen[card] })}` },
      chip(card),
      el("strong", {}, String(unseen[card])),
    );
  const rows = (/** @type {string[]} */ groups) =>
    groups.length ? el("div.loose-rows", {}, groups.map(deck.row)) : el("p.small", {}, say("tracker.none"));
  return [
    ...(counting ? [el("p.small", {}, say("tracker.about")), deckGrid(cell)] : []),
    el("h3", {}, say("tracker.dead")),
    rows(split(dead)),
    ...laid.flatMap((groups, seat) => [
      el("h3", {}, say("tracker.laid", playerAt(state, seat))),
      rows(groups.map(({ cards }) => cards)),
    ]),
  ];
}
