// What the coach's tables share: a panel beside the mat, open hands, and states made from frames.

import { el, fill, find } from "../shared/dom.js";
import { loadStyle } from "../shared/page.js";
import { loadPhrases, say } from "../shared/words.js";
import { who } from "../table/seats.js";

export const panel = el("section", { id: "study", "aria-labelledby": "study-title" });

/** @param {import("../table/types.js").Game} game */
export async function openStudy(game) {
  const files = [
    "table/phrases.json",
    "coach/phrases.json",
    ...["cards", "phrases", "reasons"].map((name) => `${game.name}/${name}.json`),
  ];
  await Promise.all([loadStyle("coach/study.css"), loadStyle("coach/graph.css"), loadPhrases(...files)]);
  document.body.classList.add("studying");
  find("#table").prepend(panel);
  addEventListener("hashchange", () => location.reload());
}

/** @param {unknown} error */
export function showTrouble(error) {
  document.body.classList.add("troubled");
  const back = el("a.button", { href: "/" }, say("to_home"));
  fill(panel, el("h2", { id: "study-title" }, error instanceof Error ? error.message : String(error)), back);
  return null;
}

/**
 * @param {string} text
 * @param {() => void} press
 */
export function button(text, press, id = "") {
  const made = el("button.button", { type: "button", id: id || undefined }, text);
  made.addEventListener("click", press);
  return made;
}

/** Everyone's cards, behind a switch. */
export class OpenHands {
  element = el("details", { id: "open-hands" });

  /**
   * @param {import("../table/types.js").Game} game
   * @param {import("../table/types.js").State & {hands?: string[]}} state
   */
  draw(game, state) {
    const rows = (state.hands ?? []).map((hand, seat) =>
      seat === state.seat
        ? null
        : el("p", {}, el("strong", {}, `${who(state, seat).name} `), hand ? game.deck.row(hand) : "–"),
    );
    const summary = this.element.querySelector("summary") ?? el("summary");
    summary.textContent = say("open_hands");
    for (const row of this.element.querySelectorAll("p")) row.remove();
    if (!summary.isConnected) this.element.prepend(summary);
    this.element.append(...rows.filter((row) => row !== null));
    return this.element;
  }
}

/**
 * One frame of a deal, as the table would have been sent it.
 * @param {any} deal
 * @param {number} index
 * @param {number} showing a number that changes whenever the table must start afresh
 */
export function stateOf({ frames, events, ...deal }, index, showing) {
  const frame = frames[index];
  return {
    ...deal,
    ...frame,
    type: "state",
    deal: showing,
    settings: { rules: deal.rules },
    purses: deal.names.map(() => 0),
    refilled: [],
    moved: 1,
    first_event: 0,
    events: events.slice(0, frame.events),
  };
}
