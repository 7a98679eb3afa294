// What the coach's tables share: a panel beside the mat, open hands, and states made from frames.

import { icon } from "../shared/art.js";
import { el, fill, find } from "../shared/dom.js";
import { tool } from "../shared/frame.js";
import { gameInfo } from "../shared/games.js";
import { signScrolling } from "../shared/sheet.js";
import { translate } from "../shared/words.js";
import { who } from "../table/seats.js";
import { button } from "./button.js";

/** @param {string} game */
export function files(game) {
  return [
    "coach/study.css",
    "coach/why.css",
    "coach/graph.css",
    "coach/phrases.json",
    ...(gameInfo(game).coach ? [`${game}/coach.json`] : []),
  ];
}

/** @returns {HTMLElement} the coach's panel, beside the mat */
export function addPanel() {
  const panel = el("section", { id: "study", "aria-labelledby": "study-title" });
  find("#beside").prepend(panel);
  signScrolling(panel);
  return panel;
}

/** @param {...HTMLElement} tools they go in the bar, since a phone has no room for them beside the mat */
export function setTools(...tools) {
  document.body.classList.add("studying");
  fill(find("#tools"), tools);
  translate();
}

/**
 * @param {string} href
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} key
 */
export function toolLink(href, picture, key) {
  return el("a.tool", { href }, icon(picture), el("span", { "data-say": key }));
}

/** @param {Error} error */
export function showTrouble(error) {
  document.body.classList.add("troubled");
  fill(addPanel(), el("h2", { id: "study-title" }, error.message), button("to_home", "/"));
  return null;
}

/** Everyone's cards, behind a switch. */
export class OpenHands {
  #element = el("section", { id: "open-hands", "data-label": "open_hands", hidden: true });
  toggle = tool("show-hands", "eye", "open_hands", () => {
    this.#element.hidden = !this.#element.hidden;
    this.toggle.setAttribute("aria-pressed", String(!this.#element.hidden));
  });

  constructor() {
    this.toggle.setAttribute("aria-pressed", "false");
    find("#playing").append(this.#element);
    signScrolling(this.#element);
  }

  /**
   * @param {import("../table/types.js").Game} game
   * @param {import("../table/types.js").State} state
   */
  draw(game, state) {
    const row = (/** @type {string} */ hand, /** @type {number} */ seat) =>
      seat !== state.seat &&
      el("p", {}, el("strong", {}, `${who(state, seat).name} `), hand ? game.deck.row(hand) : "–");
    fill(this.#element, (state.hands ?? []).map(row));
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
    match: null,
  };
}
