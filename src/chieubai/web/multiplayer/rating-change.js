// Shows what a deal at a public table did to the player's rating.

import { el, fill } from "../shared/dom.js";
import { inEachLanguage, say, signed } from "../shared/i18n.js";
import { request } from "../shared/request.js";

/** The line on the result that gives the player's new rating. */
export class RatingChangeNote {
  #note = el("p", { id: "rated" });
  #token = "";
  /** @type {import("../shared/protocol.js").RatingChange | "alone" | null} */
  #rated = null;

  constructor() {
    inEachLanguage(() => this.#draw());
  }

  /**
   * Returns the note for a finished deal. It fills itself in when the server answers.
   * @param {import("../table/types.js").State} state
   */
  about(state) {
    if (state.token !== this.#token) this.#fetch(state);
    return this.#note;
  }

  /** @param {import("../table/types.js").State} state */
  async #fetch({ token, seat, names }) {
    [this.#token, this.#rated] = [token ?? "", names.filter(Boolean).length < 2 ? "alone" : null];
    this.#draw();
    if (this.#rated) return;
    const wanted = () => token === this.#token;
    const answer = await request("/api/community/deal_rating", { body: JSON.stringify({ deal: token, seat }), wanted });
    if (wanted()) this.#rated = answer?.rated ?? null;
    this.#draw();
  }

  #draw() {
    const rated = this.#rated;
    if (rated === "alone") fill(this.#note, el("span.small", {}, say("rated.alone")));
    else fill(this.#note, rated && say("rated", { rating: String(rated.points), change: signed(rated.change) }));
  }
}
