// Shows the other seats' cards in reviews and practice.

import { toolButton } from "../shared/app-shell.js";
import { addScrollHint } from "../shared/dialog.js";
import { el, fill, find } from "../shared/dom.js";
import { playerAt } from "../table/seats.js";

/** The panel of everyone's cards, with the button that shows and hides it. */
export class OpenHands {
  #element = el("section", { id: "open-hands", "data-label": "open_hands", hidden: true });
  toggle = toolButton("show-hands", "eye", "open_hands", () => {
    this.#element.hidden = !this.#element.hidden;
    this.toggle.setAttribute("aria-pressed", String(!this.#element.hidden));
  });

  constructor() {
    this.toggle.setAttribute("aria-pressed", "false");
    find("#playing").append(this.#element);
    addScrollHint(this.#element);
  }

  /**
   * @param {import("../table/define-game.js").Game} game
   * @param {import("../table/types.js").State} state
   */
  draw(game, state) {
    const row = (/** @type {string} */ hand, /** @type {number} */ seat) =>
      seat !== state.seat &&
      el("p", {}, el("strong", {}, `${playerAt(state, seat).name} `), hand ? game.deck.row(hand) : "–");
    fill(this.#element, (state.hands ?? []).map(row));
  }
}
