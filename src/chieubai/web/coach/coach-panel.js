// Adds the coach's panel and buttons to the table, for reviews, puzzles and practice.

import { gameFiles, gameInfo } from "../shared/app-config.js";
import { addScrollHint } from "../shared/dialog.js";
import { el, fill, find } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { translate } from "../shared/i18n.js";

import { phraseButton } from "./phrase-button.js";

/**
 * Returns the style sheets and phrases that those modes need.
 * @param {string} game
 */
export function files(game) {
  return [
    "coach/coach-panel.css",
    "coach/why-dialog.css",
    "coach/line-graph.css",
    "coach/phrases.json",
    ...(gameInfo(game).coach ? gameFiles(game, "coach.json") : []),
  ];
}

/**
 * Adds the coach's panel beside the mat, and returns it.
 * @returns {HTMLElement}
 */
export function addCoachPanel() {
  const panel = el("section", { id: "study", "aria-labelledby": "study-title" });
  find("#beside").prepend(panel);
  addScrollHint(panel);
  return panel;
}

/**
 * Puts a mode's buttons in the top bar, since a phone has no room for them beside the mat.
 * @param {...HTMLElement} tools
 */
export function setTools(...tools) {
  document.body.classList.add("coaching");
  fill(find("#tools"), tools);
  translate();
}

/**
 * Creates a link that looks like a button of the top bar.
 * @param {string} href
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} key
 */
export function toolLink(href, picture, key) {
  return el("a.tool", { href }, icon(picture), el("span", { "data-say": key }));
}

/**
 * Shows an error in place of the table, and returns null for `adapt` to pass on.
 * @param {Error} error
 */
export function showError(error) {
  document.body.classList.add("failed-to-load");
  fill(addCoachPanel(), el("h2", { id: "study-title" }, error.message), phraseButton("to_home", "/"));
  return null;
}
