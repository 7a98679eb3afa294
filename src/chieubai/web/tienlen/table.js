import { split } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { openTable } from "../table/table.js";
import { deck } from "./cards.js";
import { drawCentre, show } from "./centre.js";
import { judge } from "./judge.js";
import { tell } from "./words.js";

/** @typedef {import("./judge.js").State} State */

/**
 * @param {State} state
 * @param {boolean} grouped
 */
function sorted({ scene }, grouped) {
  if (!grouped) return [{ cards: split(scene.hand), tied: false }];
  const groups = scene.groups.map(split);
  const sets = groups.filter((cards) => cards.length > 1).map((cards) => ({ cards, tied: true }));
  return [{ cards: groups.filter((cards) => cards.length === 1).flat(), tied: false }, ...sets];
}

/**
 * @param {State} state
 * @param {number} seat
 * @returns {import("../table/types.js").Standing}
 */
function standing({ scene, over, winner, turn }, seat) {
  const count = scene.counts[seat];
  const usual = { count, few: count <= 2 && !over, active: scene.turn === seat, order: seat };
  if (over && turn === 0) {
    return seat === winner ? { ...usual, mark: "out", label: say("mark.1"), order: -1 } : usual;
  }
  if (scene.frozen.includes(seat)) return { ...usual, mark: "frozen", label: say("mark.frozen"), order: 9 };
  if (over || scene.out.includes(seat)) {
    const place = scene.out.indexOf(seat) + 1 || scene.out.length + 1;
    return {
      ...usual,
      mark: "out",
      label: say(place === scene.counts.length ? "mark.last" : `mark.${place}`),
      order: place,
    };
  }
  return scene.passed.includes(seat) ? { ...usual, mark: "passed", label: say("mark.passed") } : usual;
}

openTable({
  name: "tienlen",
  deck,
  buttons: ["pass", "play"],
  sorted,
  marked: ({ scene }) => split(scene.must_hold),
  judge,
  cardsOf: (move) => (move === "pass" ? [] : split(move)),
  standing,
  drawCentre,
  tell,
  show,
});
