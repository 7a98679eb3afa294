// The question that New deal asks. The deal goes on behind it, so it is kept true.

import { closeSheet, confirm } from "../shared/sheet.js";
import { say } from "../shared/words.js";
import { shake } from "./motion.js";

/** @typedef {import("./types.js").State} State */

export class Redeal {
  /** The deal that is being asked about. */
  #about = 0;
  #party;

  /** @param {import("../company/party.js").Party | null} party */
  constructor(party) {
    this.#party = party;
  }

  /**
   * @param {State} state
   * @returns {Promise<boolean>} whether to deal again
   */
  async ask(state) {
    if (state.over || state.seat < 0 || (!state.moved && !this.#settles(state))) return true;
    this.#about = state.deal;
    const agreed = await confirm({ title: say("new_deal.ask"), text: this.#text(state), yes: say("new_deal.yes") });
    this.#about = 0;
    return agreed;
  }

  /** @param {State} state */
  draw(state) {
    const text = document.querySelector("#confirm-text");
    if (!this.#about || !text) return;
    if (state.over || state.deal !== this.#about) closeSheet("confirm");
    else if (text.textContent !== this.#text(state)) {
      text.textContent = this.#text(state);
      shake(text);
    }
  }

  /** @param {State} state */
  #settles(state) {
    return this.#party?.company?.settles ?? state.winner !== null;
  }

  /** @param {State} state */
  #text(state) {
    if (!this.#party) return say(this.#settles(state) ? "new_deal.settles" : "new_deal.voids");
    if (!this.#settles(state)) return say("new_deal.all_agree");
    return say(state.winner === null ? "new_deal.someone_away" : "new_deal.someone_out");
  }
}
