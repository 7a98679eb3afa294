// Creates buttons whose text follows the language.

import { button, el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";

/**
 * Creates a button that is labelled by a phrase, or a link if `action` is an address.
 * @param {string} key
 * @param {string | (() => void)} action
 */
export function phraseButton(key, action) {
  if (typeof action === "string") return el("a.button", { href: action, "data-say": key }, say(key));
  return button(".button", { "data-say": key }, action, say(key));
}
