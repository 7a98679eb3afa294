// Opens Phỏm's guided deal.

import { guidedDealMode } from "../../web/table/guided-deal.js";
import { openTable } from "../../web/table/open-table.js";
import { phom } from "./game.js";

/** @type {import("../../web/table/guided-deal.js").Step[]} one for each of seat 0's moves in lesson.txt */
const STEPS = [
  {
    pages: [["guide.aim"], ["guide.meld", "7S 7C 7D"], ["guide.run"], ["guide.ca", "4H 5H"], ["guide.lead", "KD"]],
    move: "discard KD",
    button: "discard",
  },
  { pages: [["guide.draw"]], move: "draw", button: "draw" },
  { pages: [["guide.high", "QS"]], move: "discard QS", button: "discard" },
  { pages: [["guide.take", "4H 5H"]], move: "take", button: "take" },
  {
    pages: [
      ["guide.taken", "6H"],
      ["guide.jack", "JH"],
    ],
    move: "discard JH",
    button: "discard",
  },
  { pages: [["guide.out"]], move: "draw", button: "draw" },
  { pages: [["guide.chot"], ["guide.safe", "KS"]], move: "discard KS", button: "discard" },
  { pages: [["guide.mom"]], move: "draw", button: "draw" },
  {
    pages: [
      ["guide.send", "9C"],
      ["guide.lay", "4H 5H 6H 7S 7C 7D"],
    ],
    move: "lay 4H 5H 6H",
    button: "lay",
  },
  { pages: [["guide.lay_more", "7S 7C 7D"]], move: "lay 7S 7C 7D", button: "lay" },
  { pages: [["guide.send_now", "9C"]], move: "send 9C to TC", button: "send" },
  { pages: [["guide.last", "3D"]], move: "discard 3D", button: "discard" },
];

export const open = () => openTable(phom, guidedDealMode(STEPS));
