// What a deal at a public table did to the reader's rating.

import { el, fill } from "../shared/dom.js";
import { request } from "../shared/request.js";
import { inEachLanguage, say, signed } from "../shared/words.js";

export class RatedNote {
  #note = el("p", { id: "rated" });
  #token = "";
  /** @type {import("../shared/protocol.js").Rated | "alone" | null} */
  #found = null;

  constructor() {
    inEachLanguage(() => this.#draw());
  }

  /** @param {import("../table/types.js").State} state */
  about(state) {
    if (state.token !== this.#token) this.#ask(state);
    return this.#note;
  }

  /** @param {import("../table/types.js").State} state */
  async #ask({ token, seat, names }) {
    [this.#token, this.#found] = [token ?? "", names.filter(Boolean).length < 2 ? "alone" : null];
    this.#draw();
    if (this.#found) return;
    const wanted = () => token === this.#token;
    const answer = await request("/api/community/deal_rating", { body: JSON.stringify({ deal: token, seat }), wanted });
    if (wanted()) this.#found = answer?.rated ?? null;
    this.#draw();
  }

  #draw() {
    const found = this.#found;
    if (found === "alone") fill(this.#note, el("span.small", {}, say("rated.alone")));
    else fill(this.#note, found && say("rated", { rating: String(found.points), change: signed(found.change) }));
  }
}
