// Opens Tiến lên's guided deal.

import { guidedDealMode } from "../../web/table/guided-deal.js";
import { openTable } from "../../web/table/open-table.js";
import { tienlen } from "./game.js";

/** @type {import("../../web/table/guided-deal.js").Step[]} one for each of seat 0's moves in lesson.txt */
const STEPS = [
  {
    pages: [["guide.aim"], ["guide.order", "3S 2S"], ["guide.sets", "JS JH"], ["guide.open", "3S 4C 5D 6H"]],
    move: "3S 4C 5D 6H",
    button: "play",
  },
  { pages: [["guide.pass"]], move: "pass", button: "pass" },
  { pages: [["guide.single", "KD"]], move: "KD", button: "play" },
  { pages: [["guide.cut", "8S 8C 8D 8H"]], move: "8S 8C 8D 8H", button: "play" },
  { pages: [["guide.lead", "JS JH"]], move: "JS JH", button: "play" },
  { pages: [["guide.two", "2S"]], move: "2S", button: "play" },
  { pages: [["guide.last", "4H"]], move: "4H", button: "play" },
];

export const open = () => openTable(tienlen, guidedDealMode(STEPS));
