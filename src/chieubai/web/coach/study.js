// What the coach's tables share: a panel beside the mat, open hands, and states made from frames.

import { el, fill, find } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { loadStyle } from "../shared/page.js";
import { loadPhrases } from "../shared/words.js";
import { tablePhrases } from "../table/phrases.js";
import { who } from "../table/seats.js";
import { button } from "./button.js";

export const panel = el("section", { id: "study", "aria-labelledby": "study-title" });
/** In the top bar, since a phone has no room for them beside the mat. */
export const tools = el("div", { id: "tools" });

/** @param {import("../table/types.js").Game} game */
export async function openStudy(game) {
  const own = gameInfo(game.name).coach ? [`${game.name}/coach.json`] : [];
  const files = [...tablePhrases(game), "coach/phrases.json", ...own];
  await Promise.all([loadStyle("coach/study.css"), loadStyle("coach/graph.css"), loadPhrases(...files)]);
  document.body.classList.add("studying");
  find("#table").prepend(panel);
  find("#levels").before(tools);
  find("#pace-title").before(find("#levels"));
  addEventListener("hashchange", () => location.reload());
}

/** @param {unknown} error */
export function showTrouble(error) {
  document.body.classList.add("troubled");
  const back = button("to_home", "/");
  fill(panel, el("h2", { id: "study-title" }, error instanceof Error ? error.message : String(error)), back);
  return null;
}

/** Everyone's cards, behind a switch. */
export class OpenHands {
  element = el("div", { id: "open-hands", hidden: true });
  toggle = button("open_hands", () => {
    this.element.hidden = !this.element.hidden;
    this.toggle.setAttribute("aria-pressed", String(!this.element.hidden));
  });

  constructor() {
    this.toggle.setAttribute("aria-pressed", "false");
  }

  /**
   * @param {import("../table/types.js").Game} game
   * @param {import("../table/types.js").State} state
   */
  draw(game, state) {
    const row = (/** @type {string} */ hand, /** @type {number} */ seat) =>
      seat !== state.seat &&
      el("p", {}, el("strong", {}, `${who(state, seat).name} `), hand ? game.deck.row(hand) : "–");
    fill(this.element, (state.hands ?? []).map(row));
  }
}

/**
 * One frame of a deal, as the table would have been sent it.
 * @param {import("../shared/protocol.js").Frames} deal
 * @param {number} index
 * @param {number} showing a number that changes whenever the table must start afresh
 * @returns {import("../shared/protocol.js").State}
 */
export function stateOf({ frames, events, ...deal }, index, showing) {
  const frame = frames[index];
  return {
    ...deal,
    ...frame,
    type: "state",
    protocol: 1,
    mode: "practice",
    deal: showing,
    settings: { level: "medium", pace: "normal", rules: deal.rules },
    purses: deal.names.map(() => 0),
    refilled: [],
    token: null,
    moved: 1,
    first_event: 0,
    events: events.slice(0, frame.events),
    previous: null,
  };
}
