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
      ["guide.sets", "TS JH QD KC AD"],
      ["guide.low_run", "AS 2S 3H"],
      ["guide.sam"],
      ["guide.call"],
    ],
    move: "call",
    button: "call",
  },
  { pages: [["guide.straight", "TS JH QD KC AD"]], move: "TS JH QD KC AD", button: "play" },
  { pages: [["guide.twos", "2C 2H"]], move: "2C 2H", button: "play" },
  { pages: [["guide.last", "AS 2S 3H"]], move: "3H AS 2S", button: "play" },
];

export const open = () => openTable(samloc, guidedDealMode(STEPS));
