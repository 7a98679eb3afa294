// What the coach's tables share: a panel beside the mat, open hands, and states made from frames.

import { icon } from "../shared/art.js";
import { el, fill, find } from "../shared/dom.js";

import { gameInfo } from "../shared/games.js";
import { signScrolling } from "../shared/sheet.js";
import { translate } from "../shared/words.js";

import { button } from "./button.js";

/** @param {string} game */
export function files(game) {
  return [
    "coach/study.css",
    "coach/why.css",
    "coach/graph.css",
    "coach/phrases.json",
    ...(gameInfo(game).coach ? [`${game}/coach.json`] : []),
  ];
}

/** @returns {HTMLElement} the coach's panel, beside the mat */
export function addPanel() {
  const panel = el("section", { id: "study", "aria-labelledby": "study-title" });
  find("#beside").prepend(panel);
  signScrolling(panel);
  return panel;
}

/** @param {...HTMLElement} tools they go in the bar, since a phone has no room for them beside the mat */
export function setTools(...tools) {
  document.body.classList.add("studying");
  fill(find("#tools"), tools);
  translate();
}

/**
 * @param {string} href
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} key
 */
export function toolLink(href, picture, key) {
  return el("a.tool", { href }, icon(picture), el("span", { "data-say": key }));
}

/** @param {Error} error */
export function showTrouble(error) {
  document.body.classList.add("troubled");
  fill(addPanel(), el("h2", { id: "study-title" }, error.message), button("to_home", "/"));
  return null;
}
