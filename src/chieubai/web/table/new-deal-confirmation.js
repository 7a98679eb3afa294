// Asks the player to confirm New deal.

import { closeDialog, confirm } from "../shared/dialog.js";
import { say } from "../shared/i18n.js";
import { shake } from "./animations.js";

/** @typedef {import("./types.js").State} State */

/** The question that New deal asks. The deal goes on behind it, so its text is kept up to date. */
export class NewDealConfirmation {
  /** The deal that is being asked about. */
  #askedDeal = 0;
  #multiplayer;

  /** @param {import("../multiplayer/shared-table.js").SharedTableClient | null} multiplayer */
  constructor(multiplayer) {
    this.#multiplayer = multiplayer;
  }

  /**
   * Asks whether to give up the deal in play. It doesn't ask if nothing would be lost.
   * @param {State} state
   * @returns {Promise<boolean>} whether to deal again
   */
  async ask(state) {
    if (state.over || state.seat < 0 || (!state.moved && !this.#settles(state))) return true;
    this.#askedDeal = state.deal;
    const agreed = await confirm({ title: say("new_deal.ask"), text: this.#text(state), yes: say("new_deal.yes") });
    this.#askedDeal = 0;
    return agreed;
  }

  /**
   * Updates the open question, or closes it if the deal has ended.
   * @param {State} state
   */
  draw(state) {
    const text = document.querySelector("#confirm-text");
    if (!this.#askedDeal || !text) return;
    if (state.over || state.deal !== this.#askedDeal) closeDialog("confirm");
    else if (text.textContent !== this.#text(state)) {
      text.textContent = this.#text(state);
      shake(text);
    }
  }

  /**
   * Returns whether the deal would be settled, and not made void.
   * @param {State} state
   */
  #settles(state) {
    return this.#multiplayer?.room?.settles ?? state.winner !== null;
  }

  /** @param {State} state */
  #text(state) {
    if (!this.#multiplayer) return say(this.#settles(state) ? "new_deal.settles" : "new_deal.voids");
    if (!this.#settles(state)) return say("new_deal.all_agree");
    return say(state.winner === null ? "new_deal.someone_away" : "new_deal.someone_out");
  }
}
