// What Tứ Sắc lays over the table: the tracker, counting for yourself, and the winner's hand.

import { el, fill, find, split } from "../../web/shared/dom.js";
import { sheet } from "../../web/shared/sheet.js";
import { say } from "../../web/shared/words.js";
import { who } from "../../web/table/seats.js";
import { chip, deck, deckGrid, group, sum, tally, working } from "./cards.js";
import { outbid } from "./words.js";

/** @typedef {import("./judge.js").State} State */

/**
 * @param {State} state
 * @param {boolean} counting whether to work out what is unseen
 */
export function tracker(state, counting) {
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
      el("h3", {}, say("tracker.laid", who(state, seat))),
      rows(groups.map(({ cards }) => cards)),
    ]),
  ];
}

/**
 * Asks for the winner's own total.
 * @param {State} state
 * @returns {Promise<string | null>}
 */
export function declare({ scene }) {
  const field = /** @type {HTMLInputElement} */ (
    el("input", { inputmode: "numeric", pattern: " *[0-9]{1,2} *", required: true, form: "declare-form" })
  );
  const box = sheet("declare", say("declare"), [
    el("button.button", { type: "button" }, say("cancel")),
    el("button.button.main", { type: "submit", value: "yes" }, say("declare.yes")),
  ]);
  field.autocomplete = "off";
  box.classList.add("about-a-move");
  find("[type=button]", box).addEventListener("click", () => box.close());
  fill(
    find(".body", box),
    el("p.small", {}, say("declare.about")),
    tally(scene.out?.groups ?? [], false),
    el("label.option", {}, say("declare.total"), field),
  );
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue === "yes" ? `out ${Number(field.value)}` : null)),
  );
}

/** @param {State} state */
export function winningHand(state) {
  const won = /** @type {any} */ (state.events.find(({ event }) => event === "went_out"));
  if (!won)
    return el(
      "p",
      {},
      state.scene.stock ? say("result.stock_kept", { count: state.scene.stock }) : say("result.stock_out"),
    );
  const player = { ...who(state, won.seat), declared: won.declared };
  const miscount = won.declared !== null && won.declared !== won.lenh;
  const lost = state.events[state.events.indexOf(won) - 1];
  return el(
    "div.winning",
    {},
    lost?.event === "outbid" &&
      el("p.total", {}, lost.yours === "out" ? say("result.outbid", player) : outbid(state, lost)),
    miscount && el("p.total", {}, say(won.stands ? "result.corrected" : "result.voided", player)),
    el("div.won.tucked", {}, won.groups.map(scored)),
    el("p.total", {}, say("lenh", { count: won.lenh }), won.doubled && won.stands && `. ${say("doubled")}`),
  );
}

/** @param {import("./cards.js").Group} shown */
function scored({ cards, lenh }) {
  return el("span", {}, group(cards), lenh > 0 && el("b", { title: say("lenh", { count: lenh }) }, String(lenh)));
}

/** @param {State} state */
export function workings(state) {
  const won = /** @type {any} */ (state.events.find(({ event }) => event === "went_out"));
  if (!won) return;
  return el(
    "div.workings",
    {},
    el("p.total", {}, sum(won)),
    won.stands && el("p", {}, working(won, state.rules)),
    tally(won.groups),
    won.cards && el("p.small", {}, `${say("result.winning_card")} `, deck.row(won.cards)),
  );
}
