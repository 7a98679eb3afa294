// Draws the form that enters one deal on a score sheet.

import { button, el, fill, findAll } from "../shared/dom.js";
import { isDoubleTap } from "../shared/double-tap.js";
import { flower } from "../shared/drawings.js";
import { framed } from "../shared/faces.js";
import { capitalise, say } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { getApi } from "../shared/request.js";

/** @typedef {import("../shared/protocol.js").SheetChoice} Choice */
/** @typedef {import("./drafts.js").Draft} Draft */

/** Each question's buttons lie where the last one's did, and older hands tap slowly. */
const SAME_BUTTON_AGAIN_AFTER_MS = 600;

/**
 * Asks about a deal one question at a time. The game, on the server, chooses the questions and works out the points.
 */
export class DealForm {
  element = el("section", { id: "entry", "aria-labelledby": "question" }, el("progress", { "aria-hidden": "true" }));
  /** @type {{form: import("../shared/protocol.js").SheetForm, draft: Draft, rules: string} | null} */
  #shown = null;
  #asked = 0;
  #busy = false;
  #lastTap = { x: 0, y: 0, timeStamp: 0 };
  #page;
  #drafts;

  /**
   * @param {import("./sheet-page.js").SheetPage} page
   * @param {import("./drafts.js").Drafts} drafts
   */
  constructor(page, drafts) {
    this.#page = page;
    this.#drafts = drafts;
  }

  /** Goes on with the deal that was begun, and gives it the hand that the counter has sent, if it has. */
  async resume() {
    const hand = new URLSearchParams(location.search).get("hand");
    if (hand) await this.show(hand);
    history.replaceState(history.state, "", location.pathname + location.hash);
    if (!this.#shown) await this.show();
  }

  /**
   * Opens a saved deal for editing.
   * @param {import("./api.js").Row} row
   */
  async editRow(row) {
    this.#drafts.editRow(row);
    this.#page.draw();
    await this.show();
    findAll("#question", this.element)[0]?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * Drops a draft that has been saved or given up, and shows the next deal.
   * @param {Draft} draft
   */
  async finish(draft) {
    this.#drafts.drop(draft.id);
    await this.show();
    scrollTo(0, 0);
  }

  /**
   * Asks the game about the current draft, and draws its answer.
   * @param {string} hand cards for the game to count
   */
  async show(hand = "") {
    const mine = ++this.#asked;
    let draft = this.#drafts.current;
    const rules = draft.rules ?? this.#page.rules;
    const query = { rules, entry: JSON.stringify(draft.entries.at(-1)), hand };
    const form = await getApi(`${this.#page.sheet.game}/sheet`, query, () => mine === this.#asked);
    if (mine !== this.#asked) return;
    if (form.code) {
      if (this.#shown?.draft.id === draft.id) this.#drafts.put(this.#shown.draft); // the tap is taken back
      return this.#page.showError(say("sheet.refused"));
    }
    if (hand) {
      draft = { ...draft, entries: [...draft.entries, form.entry] };
      this.#drafts.put(draft);
    }
    this.#shown = { form, draft, rules };
    this.draw();
  }

  /** @param {import("../shared/protocol.js").SheetPhrase} phrase */
  #phraseText({ key, seats, count, thing }) {
    if (key === "sheet.name") return this.#page.sheet.names[seats[0]];
    // Each name is isolated, so that one written right to left doesn't reorder the rest.
    const names = seats.map((seat) => `\u2068${this.#page.sheet.names[seat]}\u2069`);
    return capitalise(
      say(key, { name: names[0], other: names[1], names: names.join(" › "), count, thing: thing && say(thing) }),
    );
  }

  /**
   * Creates a button that ignores a double tap, and any tap while the last is being answered.
   * @param {string} spec
   * @param {() => Promise<unknown>} press
   * @param {...import("../shared/dom.js").Child} content
   */
  button(spec, press, ...content) {
    const guarded = async (/** @type {MouseEvent} */ click) => {
      if (this.#busy || (click.detail && isDoubleTap(click, this.#lastTap, SAME_BUTTON_AGAIN_AFTER_MS))) return;
      [this.#lastTap, this.#busy] = [click, true];
      await press().finally(() => {
        this.#busy = false;
      });
    };
    return button(spec, {}, guarded, ...content);
  }

  /**
   * Stores a tap and shows the next question. The tap is stored first, in case the page is closed while it waits.
   * @param {Draft} draft
   * @param {object[]} entries
   */
  #enter(draft, entries) {
    this.#drafts.put({ ...draft, entries });
    return this.show();
  }

  draw() {
    if (!this.#shown) return;
    const { form, draft, rules } = this.#shown;
    const [{ entries }, mending] = [draft, Boolean(draft.rules)];
    const [focused, { names, game, id }] = [this.element.contains(document.activeElement), this.#page.sheet];
    const choose = async (/** @type {Choice} */ { entry, page }) =>
      page ? go(`/${game}/${page}?${new URLSearchParams({ rules })}#${id}`) : this.#enter(draft, [...entries, entry]);
    const chooser = (/** @type {string} */ spec) => (/** @type {Choice} */ choice) =>
      this.button(spec, () => choose(choice), this.#phraseText(choice.words));
    const back = () => this.#enter(draft, entries.slice(0, -1));
    const save = () => this.#page.save(draft, { id: draft.id, rules, entry: form.entry, points: form.coins });
    const payments = form.payments.map(({ payer, payee, amount, reason }) =>
      el(
        "li",
        {},
        `${this.#phraseText({ key: "sheet.pays", seats: [payer, payee], count: amount, thing: `reason.${reason}` })}`,
      ),
    );
    const numbers = form.choices[0]?.words.key === "sheet.number";
    const deal = say(mending ? "sheet.mending" : "sheet.deal", { count: this.#page.numberOf(draft.id) });
    const choices = form.choices.map(chooser(".button"));
    for (const [at, { words }] of form.choices.entries()) {
      // Each name keeps its place from one question to the next.
      if (words.key !== "sheet.name") continue;
      choices[at].dataset.seat = String(words.seats[0]);
      choices[at].prepend(framed(flower(words.seats[0])));
    }
    const facts = form.facts.map(chooser(".fact"));
    for (const fact of facts) fact.ariaLabel = say("sheet.remove", { fact: fact.textContent });
    fill(
      this.element,
      el(
        "header",
        {},
        el(
          "h2",
          { id: "question", tabindex: -1 },
          el("span.small", {}, `${deal} `),
          form.question && this.#phraseText(form.question),
        ),
        entries.length > 1 && this.button(".button", back, say("sheet.back")),
      ),
      form.question
        ? el(`div.choices.${numbers ? "numbers" : ""}`, {}, choices)
        : el(
            "div.outcome",
            {},
            this.#page.columns(form.coins, names),
            this.button(".button.main", save, say("sheet.save")),
          ),
      form.notes.map((note) => el("p.error", {}, this.#phraseText(note))),
      el("div.extras", {}, form.extras.map(chooser(".button"))),
      el("div.facts", {}, facts),
      payments.length > 0 && el("details", {}, el("summary", {}, say("sheet.payments")), el("ul", {}, payments)),
      mending &&
        el(
          "div.extras",
          {},
          this.button(".button", () => this.#page.save(draft, null), say("sheet.delete_deal")),
          this.button(".button", () => this.finish(draft), say("sheet.keep_as_is")),
        ),
    );
    this.element.classList.toggle("mending", mending);
    if (focused) findAll("#question", this.element)[0].focus({ preventScroll: true });
  }
}
