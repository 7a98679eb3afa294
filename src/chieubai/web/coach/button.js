import { el } from "../shared/dom.js";
import { say } from "../shared/words.js";

/**
 * A button, or with an address a link, that follows the language.
 * @param {string} key
 * @param {string | (() => void)} action
 */
export function button(key, action) {
  if (typeof action === "string") return el("a.button", { href: action, "data-say": key }, say(key));
  const made = el("button.button", { type: "button", "data-say": key }, say(key));
  made.addEventListener("click", action);
  return made;
}
