// Opens Mậu binh's guided deal.

import { guidedDealMode } from "../../web/table/guided-deal.js";
import { openTable } from "../../web/table/open-table.js";
import { maubinh } from "./game.js";

/** @type {import("../../web/table/guided-deal.js").Step[]} for seat 0's one move in lesson.txt */
const STEPS = [
  {
    pages: [
      ["guide.aim"],
      ["guide.kinds", "TD JD QC KS AC"],
      ["guide.more_kinds"],
      ["guide.foul"],
      ["guide.front", "3H 5H 6S"],
      ["guide.swap", "3H 6S 6D 5H 6H 7H 8C 9D TD JD QC KS AC"],
    ],
    move: "3H 6S 6D / 5H 6H 7H 8C 9D / TD JD QC KS AC",
    button: "ready",
  },
];

export const open = () => openTable(maubinh, guidedDealMode(STEPS));
