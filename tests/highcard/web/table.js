import { el, fill, find, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/words.js";
import { openTable } from "../../web/table/open.js";
import { who } from "../../web/table/seats.js";
import { deck } from "./cards.js";

function judge({ scene }, [card]) {
  const reason = say(scene.legal.length ? "choose" : "refused.not_your_turn");
  const ready = scene.legal.includes(card);
  return { text: ready ? "" : reason, moves: { show: ready ? { move: card } : { reason } }, main: "show" };
}

function drawCentre({ scene, purses }) {
  const trick = scene.shown.slice(-(scene.shown.length % purses.length || purses.length));
  const faces = trick.map(([, card]) => deck.face(card));
  fill(find("#centre"), el("div.trick", {}, faces));
}

const highcard = {
  name: "highcard",
  deck,
  buttons: ["show"],
  sortPref: "highcardSorted",
  sorted: ({ scene }) => [{ cards: split(scene.hand) }],
  oneAtATime: () => true,
  marked: () => [],
  judge,
  cardsOf: (move) => [move],
  standing: ({ scene }, seat) => {
    const count = 3 - scene.shown.filter(([mover]) => mover === seat).length;
    return { count, active: false, order: seat };
  },
  drawCentre,
  tell: (state, { seat, cards }) => ({ text: say("event.showed", who(state, seat)), cards }),
  show() {},
};

export const open = () => openTable(highcard);
