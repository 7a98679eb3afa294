// Draws the status line and the buttons under the hand.

import { el, fill, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";

/** @typedef {import("./types.js").MovePrompt} MovePrompt */

/** The status line and the move buttons. A button that can't be used stays focusable, and says why. */
export class MoveButtons {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {string[]} names
   * @param {Record<string, string>} shortcuts by name
   * @param {(name: string) => void} press
   */
  constructor(names, shortcuts, press) {
    for (const name of names) {
      const keys = shortcuts[name];
      const attributes = { type: "button", id: name, "aria-describedby": "status", "aria-keyshortcuts": keys };
      const button = el("button.button", { ...attributes, "aria-disabled": "true" }, say(`button.${name}`));
      button.addEventListener("click", () => press(name));
      this.#buttons.set(name, button);
    }
    fill(find("#actions"), [...this.#buttons.values()]);
  }

  /**
   * @param {MovePrompt} verdict
   * @param {(name: string) => string} label returns a button's words
   */
  draw({ title, text, tone, moves, main, advised }, label) {
    const status = find("#status");
    status.dataset.tone = tone ?? "";
    fill(status, el("span", {}, title && el("strong", {}, title), " ", text && el("span", {}, text)));
    for (const [name, button] of this.#buttons) {
      const action = moves[name];
      if (button.textContent !== label(name)) button.textContent = label(name);
      button.hidden = !action;
      button.title = action && "reason" in action ? action.reason : "";
      button.setAttribute("aria-disabled", String(!action || "reason" in action));
      button.classList.toggle("main", name === main);
      button.classList.toggle("advised", name === advised);
    }
  }
}
