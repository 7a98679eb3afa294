// Draws the solver, which shows the best rows for thirteen real cards. The page's address holds the cards.

import { askCoach } from "../../web/coach/api.js";
import { loadFaultText } from "../../web/coach/fault-text.js";
import { percent } from "../../web/coach/why-dialog.js";
import { SelectedRules } from "../../web/pages/selected-rules.js";
import { button, el, fill, split } from "../../web/shared/dom.js";
import { capitalise, say, signed } from "../../web/shared/i18n.js";
import { getApi } from "../../web/shared/request.js";
import { openPage } from "../../web/shared/text-page.js";
import { roundToTenths } from "../../web/table/coach-advice.js";
import { cardsOf, deck, inRows, ROWS } from "./cards.js";
import { describeSetting } from "./setting.js";

const HAND_SIZE = 13;
// One more than may be typed, so that a longer text is refused and not read in part.
const MAX_SENT = 2001;
const ALL_CARDS = [..."SCDH"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

export async function open() {
  const files = [
    ...deck.files,
    "coach/phrases.json",
    "maubinh/phrases.json",
    "maubinh/solver.json",
    "maubinh/solver.css",
  ];
  await openPage(
    files,
    (solver) => solver.draw(),
    SelectedRules.of("maubinh").then((rules) => new Solver(rules)),
  );
}

/** The page's fields. A tap on a card rewrites the typed text, so the text is always what is solved. */
class Solver {
  #typed = /** @type {HTMLTextAreaElement} */ (
    el("textarea", { id: "typed", rows: 2, autocomplete: "off", autocapitalize: "off", spellcheck: "false" })
  );
  #pad = ALL_CARDS.map((card) => button("", { "data-card": card }, () => this.#toggle(card)));
  #status = el("p.verdict", { role: "status" });
  #answers = el("ol.solutions");
  /** @type {string[] | null} the cards in the text, or null if it hasn't been read or has a fault */
  #cards = null;
  #asked = 0;
  #rules;

  /** @param {SelectedRules} rules */
  constructor(rules) {
    this.#rules = rules;
    this.#typed.value = new URLSearchParams(location.search).get("hand") ?? "";
    this.#typed.addEventListener("input", () => {
      this.#cards = null;
      this.#solve(true);
    });
  }

  /** Returns the page, in the current language. */
  draw() {
    this.#typed.placeholder = say("solver.example");
    this.#drawPad();
    this.#solve();
    const clear = button(".button", {}, () => this.#setCards([]), say("solver.clear"));
    return [
      el(
        "article.sheet.without-tabs",
        {},
        el("h1", {}, say("solver")),
        el("p", {}, say("solver.about")),
        el("div.pad", { role: "group", "aria-label": say("solver.cards") }, this.#pad),
        el("label.option", {}, say("solver.type"), this.#typed),
        el("div.solver-status", {}, this.#status, clear),
        this.#answers,
        el("h2", {}, say("rules")),
        this.#rules.unknown && el("p.error", {}, say("rules.unknown", { rules: this.#rules.unknown })),
        this.#rules.form(() => this.#solve(), ["foul"]),
      ),
    ];
  }

  /** @param {string} card */
  #toggle(card) {
    if (this.#cards)
      return this.#setCards(
        this.#cards.includes(card) ? this.#cards.filter((it) => it !== card) : [...this.#cards, card],
      );
    this.#typed.value = `${this.#typed.value.trimEnd()} ${card}`.trim(); // what was typed is never lost
    this.#solve();
  }

  /** @param {string[]} cards */
  #setCards(cards) {
    [this.#cards, this.#typed.value] = [cards, cards.join(" ")];
    this.#drawPad();
    this.#solve(cards.length === HAND_SIZE);
  }

  #drawPad() {
    for (const [at, card] of ALL_CARDS.entries()) {
      fill(this.#pad[at], deck.row(card));
      this.#pad[at].setAttribute("aria-pressed", String(Boolean(this.#cards?.includes(card))));
    }
  }

  /** Reads the text, and if it is a whole hand, asks the coach for its best rows. */
  async #solve(scrollToAnswer = false) {
    const [mine, query] = [++this.#asked, { hand: this.#typed.value.slice(0, MAX_SENT), rules: this.#rules.text }];
    const wanted = () => mine === this.#asked;
    fill(this.#answers);
    const read = await getApi("maubinh/read", query, wanted);
    const fault = wanted() && read.code && (await loadFaultText(true))(read);
    if (!wanted()) return;
    history.replaceState(history.state, "", `?${new URLSearchParams(query)}`);
    this.#cards = fault ? null : split(read.cards);
    this.#drawPad();
    this.#status.classList.toggle("error", Boolean(fault));
    fill(this.#status, fault ? capitalise(fault) : countText(split(read.cards).length));
    if (!read.position) return;
    try {
      const { scene, moves } = await askCoach("coach/solve", { game: "maubinh", position: read.position });
      if (!wanted()) return;
      fill(this.#status, say("solver.found"));
      fill(
        this.#answers,
        moves.map((move) => solution(scene, move)),
      );
      if (scrollToAnswer) this.#answers.firstElementChild?.scrollIntoView({ behavior: "smooth", block: "nearest" });
    } catch (error) {
      if (wanted()) fill(this.#status, /** @type {Error} */ (error).message);
    }
  }
}

/** @param {number} count of the cards given */
function countText(count) {
  if (count === HAND_SIZE) return say("solver.thinking");
  return say(count < HAND_SIZE ? "solver.more" : "solver.fewer", { count: Math.abs(HAND_SIZE - count) });
}

/**
 * Draws one way to play the hand: its coins, and each row with its kind and its chance.
 * @param {import("./scene.js").Scene} scene
 * @param {import("../../web/shared/protocol.js").MoveValue} value
 */
function solution(scene, { move, coins, chances }) {
  const heading = el("h2", {}, say("coins", { count: signed(roundToTenths(coins)) }));
  if (scene.claim && move === "claim") {
    const shown = inRows(split(scene.claim.cards)).map((cards) => el("p", {}, deck.row(cards.join(" "))));
    return el("li", {}, heading, say("solver.claim", { way: say(`instant.${scene.claim.way}`) }), shown);
  }
  const { kinds } = describeSetting(scene, cardsOf(move));
  const rows = inRows(cardsOf(move)).map((cards, row) =>
    el(
      "p",
      {},
      deck.row(cards.join(" ")),
      el("span", {}, say(`row_kind.${kinds[row]}`)),
      el("b", {}, `${percent(chances[ROWS[row]])}%`),
    ),
  );
  return el("li", {}, heading, rows);
}
