// Opens Tứ Sắc's guided deal.

import { guidedDealMode } from "../../web/table/guided-deal.js";
import { openTable } from "../../web/table/open-table.js";
import { tusac } from "./game.js";

/** @type {import("../../web/table/guided-deal.js").Step[]} one for each of seat 0's moves in lesson.txt */
const STEPS = [
  {
    pages: [
      ["guide.aim"],
      ["guide.pieces", "Kg Ag Eg Ry Cy Hy Pg"],
      ["guide.general", "Kr"],
      ["guide.chan", "Hg Hg Pg Py Pr"],
      ["guide.le", "Kg Ag Eg Ry Cy Hy"],
      ["guide.rubbish", "Rr Cr Aw Ar Ey Rg", "helps"],
      ["guide.discard", "Ey"],
    ],
    move: "discard Ey",
    button: "discard",
  },
  { pages: [["guide.take", "Aw", "takes"]], move: "take Aw", button: "take" },
  { pages: [["guide.after_take", "Ar"]], move: "discard Ar", button: "discard" },
  { pages: [["guide.take_le", "Rr Cr", "takes"]], move: "take Rr Cr", button: "take" },
  {
    pages: [
      ["guide.priority"],
      ["guide.khap", "Cw Cw Cw"],
      ["guide.quan", "", "laid"],
      ["guide.khui", "Cw Cw Cw", "takes"],
    ],
    move: "take Cw Cw Cw",
    button: "take",
  },
  { pages: [["guide.keep_near", "Rg"]], move: "discard Rg", button: "discard" },
  { pages: [["guide.waiting", "Rr Cr", "helps"], ["guide.pass"]], move: "pass", button: "pass" },
  { pages: [["guide.out", "Rr Cr"]], move: "out", button: "out" },
];

export const open = () => openTable(tusac, guidedDealMode(STEPS, ["labels", "helps"]));
