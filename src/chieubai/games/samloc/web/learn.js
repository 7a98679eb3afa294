// Opens Sâm lốc's guided deal.

import { guidedDealMode } from "../../web/table/guided-deal.js";
import { openTable } from "../../web/table/open-table.js";
import { samloc } from "./game.js";

/** @type {import("../../web/table/guided-deal.js").Step[]} one for each of seat 0's moves in lesson.txt */
const STEPS = [
  {
    pages: [
      ["guide.aim"],
      ["guide.order", "3H 2S"],
      ["guide.sets", "TS JH QD KC AS"],
      ["guide.low_run", "AD 2H 3H"],
      ["guide.sam"],
      ["guide.call"],
    ],
    move: "call",
    button: "call",
  },
  { pages: [["guide.straight", "TS JH QD KC AS"]], move: "TS JH QD KC AS", button: "play" },
  { pages: [["guide.twos", "2S 2C"]], move: "2S 2C", button: "play" },
  { pages: [["guide.last", "AD 2H 3H"]], move: "3H AD 2H", button: "play" },
];

export const open = () => openTable(samloc, guidedDealMode(STEPS));
