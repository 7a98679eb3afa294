import { button, el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";

/**
 * A button, or with an address a link, that follows the language.
 * @param {string} key
 * @param {string | (() => void)} action
 */
export function phraseButton(key, action) {
  if (typeof action === "string") return el("a.button", { href: action, "data-say": key }, say(key));
  return button(".button", { "data-say": key }, action, say(key));
}
