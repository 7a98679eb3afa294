// Shows the coach's note on the result: the player's accuracy, and the one moment that mattered most.

import { gameInfo } from "../shared/app-config.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { request } from "../shared/request.js";
import { listen } from "../shared/screen-lifetime.js";
import { moveRow, reasonText, roundToTenths } from "./coach-advice.js";

/**
 * Says what share of the player's choices were sound.
 * @param {import("../shared/protocol.js").ReviewSummary} summary
 */
export function accuracyText({ sound, choices }) {
  return say("accuracy", { share: Math.round((100 * sound) / choices), sound, choices });
}

/** Fetches the coach's summary of a finished deal, and draws it. */
export class AccuracyNote {
  #element = el("div", { id: "accuracy" });
  #token = "";
  #review = "";
  /** @type {{deal: string, seat: number} | null} null unless the deal on show is one to grade */
  #request = null;
  /** @type {import("../shared/protocol.js").ReviewHighlights | null} */
  #verdict = null;
  #game;

  /** @param {import("./define-game.js").Game} game */
  constructor(game) {
    this.#game = game;
    // A review in another tab may have looked deeper, and changed the grades.
    listen(document, "visibilitychange", () => document.hidden || this.#ask());
  }

  /**
   * Asks for the summary as soon as the deal ends, so that it has usually arrived before the result is shown.
   * @param {import("./types.js").State} state
   */
  onState({ token, seat, mode }) {
    if ((token ?? "") === this.#token) return;
    [this.#token, this.#verdict, this.#review] = [token ?? "", null, `/${this.#game.name}/review#${token}.${seat}`];
    const graded =
      token && seat >= 0 && mode !== "guided" && !this.#game.mode.noCoach && gameInfo(this.#game.name).coach;
    this.#request = graded ? { deal: token, seat } : null;
    this.#ask();
  }

  async #ask() {
    const asked = this.#request;
    if (!asked) return;
    const wanted = () => asked === this.#request;
    const found = await request("/api/coach/verdict", { body: JSON.stringify(asked), wanted });
    if (!wanted() || !found?.summary?.choices) return;
    this.#verdict = found;
    this.draw();
  }

  /** Redraws the note, and returns its element. */
  draw() {
    const [game, { summary, moment, helped = 0 } = {}] = [this.#game, this.#verdict ?? undefined];
    const cost = moment && ` ${say("cost", { count: roundToTenths(moment.found.loss) })} `;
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
