// What the coach says on the result: the reader's accuracy, and the one moment that mattered.

import { el, fill } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { request } from "../shared/request.js";
import { say } from "../shared/words.js";
import { moveRow, reasonText, tenths } from "./advice.js";

/** @param {import("../shared/protocol.js").Summary} summary */
export function accuracyText({ sound, choices }) {
  return say("accuracy", { share: Math.round((100 * sound) / choices), sound, choices });
}

export class Accuracy {
  #element = el("div", { id: "accuracy" });
  #token = "";
  #review = "";
  /** @type {import("../shared/protocol.js").Verdict | null} */
  #verdict = null;
  #game;

  /** @param {import("./types.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * It asks as soon as the deal ends, so that the answer is usually there before the result is shown.
   * @param {import("./types.js").State} state
   */
  async follow({ token, seat, mode }) {
    if ((token ?? "") === this.#token) return;
    [this.#token, this.#verdict, this.#review] = [token ?? "", null, `/${this.#game.name}/review#${token}.${seat}`];
    if (!token || seat < 0 || mode === "guided" || !gameInfo(this.#game.name).coach) return;
    const wanted = () => token === this.#token;
    const found = await request("/api/coach/verdict", { body: JSON.stringify({ deal: token, seat }), wanted });
    if (!wanted() || !found?.summary?.choices) return;
    this.#verdict = found;
    this.draw();
  }

  draw() {
    const [game, { summary, moment, helped = 0 } = {}] = [this.#game, this.#verdict ?? undefined];
    const cost = moment && ` ${say("cost", { count: tenths(moment.found.loss) })} `;
    fill(
      this.#element,
      summary &&
        el("strong", {}, accuracyText(summary), helped > 0 && `, ${say("accuracy.helped", { count: helped })}`),
      moment &&
        el(
          "a",
          { href: `${this.#review}.${moment.at}` },
          el("span", {}, moveRow(game, moment.found.played), cost, reasonText(game, moment.found.reason)),
        ),
    );
    return this.#element;
  }
}
