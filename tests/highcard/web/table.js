// Declares High Card to the table screen, with only the parts that have no default.

import { el, fill, find } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { defineGame } from "../../web/table/define-game.js";
import { openTable } from "../../web/table/open-table.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";

function prompt({ scene }, [card]) {
  const reason = say(scene.legal.length ? "choose" : "refused.not_your_turn");
  const ready = scene.legal.includes(card);
  return { text: ready ? "" : reason, moves: { show: ready ? { move: card } : { reason } }, main: "show" };
}

function draw({ scene, purses }) {
  const trick = scene.shown.slice(-(scene.shown.length % purses.length || purses.length));
  const faces = trick.map(([, card]) => deck.face(card));
  fill(find("#centre"), el("div.trick", {}, faces));
}

function seatStatus({ scene }, seat) {
  return { count: 3 - scene.shown.filter(([mover]) => mover === seat).length };
}

const highcard = defineGame({
  name: "highcard",
  deck,
  hand: { oneAtATime: () => true },
  moves: { buttons: ["show"], prompt },
  mat: { draw, seatStatus },
  events: { describe: (state, { seat, cards }) => ({ text: say("event.showed", playerAt(state, seat)), cards }) },
});

export const open = () => openTable(highcard);
