// Plays a guided deal on the real table, with a few words before each of the player's moves and only that move allowed.

import { el, fill, find, split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { useDefaults } from "../shared/prefs.js";
import { tableAddress } from "../shared/table-address.js";
import { announce } from "./announcer.js";
import { extendGame } from "./define-game.js";

const LEAST_READING_MS = 350;

/**
 * @typedef {[key: string, cards?: string, part?: string]} Page A phrase, and the cards and part of the table to point at.
 * @typedef {{pages: Page[], move: string, button: string}} Step One move; its last page asks for it.
 */

/**
 * Returns the mode that teaches these steps.
 * @param {Step[]} steps
 * @param {string[]} described the preferences, besides the sort, that the lesson's words assume are at their defaults
 * @returns {import("./define-game.js").ModeScript}
 */
export function guidedDealMode(steps, described = []) {
  return {
    files: (game) => ["table/guided-deal.json", "table/guided-deal.css", `${game}/learn.json`],
    adapt: (game) => guided(game, steps, described),
  };
}

/**
 * Adds the lesson's elements to the table, and returns the game with only the lesson's moves allowed.
 * @param {import("./define-game.js").Game} game
 * @param {Step[]} steps
 * @param {string[]} described
 * @returns {import("./define-game.js").Game}
 */
function guided(game, steps, described) {
  const guideText = el("p", { id: "guide" });
  const leave = el("a.button", { id: "leave-guide", href: tableAddress(game.name), "data-say": "guide.skip" });
  let read = { at: "", pages: 0 };
  document.body.classList.add("guided");
  find("#playing").prepend(guideText);
  find("#tools").append(leave);
  useDefaults([game.hand.sortPreference, ...described]);

  let turnedAt = -LEAST_READING_MS;
  function turnPage() {
    if (performance.now() - turnedAt < LEAST_READING_MS) return;
    turnedAt = performance.now();
    read.pages++;
  }

  /** @param {import("./types.js").State} state */
  function currentPage({ deal, moved, scene }) {
    if (read.at !== `${deal} ${moved}`) read = { at: `${deal} ${moved}`, pages: 0 };
    const step = scene.legal.length ? steps[moved] : undefined;
    return step && { step, page: step.pages[read.pages], last: read.pages === step.pages.length - 1 };
  }

  /** @type {typeof game.moves.prompt} */
  function prompt(state, selected, hinted) {
    const [verdict, current] = [game.moves.prompt(state, selected, hinted), currentPage(state)];
    if (!current) return verdict;
    if (!current.last) return { moves: { next: { act: turnPage } }, main: "next", advised: "next" };
    for (const [name, action] of Object.entries(verdict.moves)) {
      if ("move" in action && action.move !== current.step.move)
        verdict.moves[name] = { reason: say("guide.not_that") };
    }
    const { button } = current.step;
    const strays =
      "move" in game.moves.prompt(state, selected, hinted).moves[button] && "reason" in verdict.moves[button];
    const ready = "move" in verdict.moves[button];
    return {
      ...verdict,
      ...(strays && { text: say("guide.not_that"), tone: "stop" }),
      main: button,
      advised: ready ? button : undefined,
    };
  }

  /** @type {typeof game.mat.draw} */
  function draw(state, select) {
    game.mat.draw(state, select);
    const current = currentPage(state);
    const text = say(current?.page[0] ?? (state.over ? "guide.over" : `${game.name}.watch`));
    if (guideText.textContent !== text && current) announce(text);
    fill(guideText, text);
    find("#table").dataset.pointing = current?.page[2] ?? "";
  }

  return extendGame(game, {
    hand: { marked: (state) => split(currentPage(state)?.page[1] ?? "") },
    moves: { buttons: [...game.moves.buttons, "next"], prompt, passesAutomatically: () => false },
    mat: { draw },
    result: {
      winningHand: (state) => el("div", {}, el("p", {}, say(`${game.name}.summary`)), game.result.winningHand(state)),
    },
    mode: {
      path: `${game.name}/learn`,
      fixedRules: true,
      noCoins: true,
      onFirstState(send, { over, deal }) {
        if (over) send({ type: "new_deal", deal });
        return over;
      },
      afterResult: () => ({
        again: say("guide.again"),
        onward: el("a.button.main", { href: tableAddress(game.name) }, say("guide.play")),
      }),
    },
  });
}
