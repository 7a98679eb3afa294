// What the coach's tables share: a panel beside the mat, open hands, and states made from frames.

import { gameInfo } from "../shared/app-config.js";
import { addScrollHint } from "../shared/dialog.js";
import { el, fill, find } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { translate } from "../shared/i18n.js";

import { phraseButton } from "./phrase-button.js";

/** @param {string} game */
export function files(game) {
  return [
    "coach/coach-panel.css",
    "coach/why-dialog.css",
    "coach/line-graph.css",
    "coach/phrases.json",
    ...(gameInfo(game).coach ? [`${game}/coach.json`] : []),
  ];
}

/** @returns {HTMLElement} the coach's panel, beside the mat */
export function addCoachPanel() {
  const panel = el("section", { id: "study", "aria-labelledby": "study-title" });
  find("#beside").prepend(panel);
  addScrollHint(panel);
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
export function showError(error) {
  document.body.classList.add("troubled");
  fill(addCoachPanel(), el("h2", { id: "study-title" }, error.message), phraseButton("to_home", "/"));
  return null;
}
