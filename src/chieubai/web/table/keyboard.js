// Lets the table be played from the keyboard.

import { find, findAll } from "../shared/dom.js";
import { listen } from "../shared/screen-lifetime.js";

/**
 * Binds the arrow keys and Space to the hand, and the shortcuts to these actions.
 * @param {import("./types.js").HandView} hand
 * @param {Record<"enter" | "pass" | "hint" | "sort" | "clear", () => void>} actions
 */
export function watchKeys(hand, actions) {
  // A clicked button doesn't take the focus, so Enter after a click on Hint plays, and doesn't hint again.
  for (const group of findAll("#bar, #mat, #beside")) {
    group.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @type {Record<string, (shifted: boolean) => void>} */
  const arrows = {
    arrowleft: (shifted) => (shifted ? hand.shift(-1) : hand.focus(-1)),
    arrowright: (shifted) => (shifted ? hand.shift(1) : hand.focus(1)),
    arrowup: () => hand.focusRow(-1),
    arrowdown: () => hand.focusRow(1),
  };
  /** @type {Record<string, () => void>} */
  const shortcuts = { b: actions.pass, g: actions.hint, x: actions.sort, escape: actions.clear };
  /** @type {Record<string, () => void>} */
  const presses = { enter: actions.enter, " ": () => hand.toggleFocused() };

  listen(window, "keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (event.repeat && key in presses) return event.preventDefault(); // or it would go on to press what appears next
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || !find("#result").hidden) return;
    const control = document.activeElement?.closest("button:not([data-card]), a, summary, .log, #study, #open-hands");
    const action = shortcuts[key] ?? (control ? undefined : presses[key]);
    if (action) {
      event.preventDefault();
      if (event.repeat) return;
      hand.focus();
      action();
    } else if (key in arrows && !control?.matches(".log, #study, #open-hands")) {
      event.preventDefault();
      arrows[key](event.shiftKey);
    }
  });
  // Firefox presses a focused button when Space comes up, even if its going down was handled.
  find("#hand").addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}
