// Draws the line in the top bar that names the rules, and the dialog that it opens.

import { gameInfo } from "../shared/app-config.js";
import { createDialog } from "../shared/dialog.js";
import { el, fill, find, findAll } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { menuLink } from "../shared/menu.js";
import { address } from "../shared/navigation.js";
import { standingsSoFar } from "./match-standings.js";

/** @typedef {import("../shared/rulebook.js").Rulebook} Rulebook */
/** @typedef {{book: Rulebook, rules: string, fixed?: boolean}} Next the game and rules of the next deal */

/** How long the server may take to agree with a change, before the form is put back. */
const SAVING_MS = 2000;

/** Shows the rules in force, and lets the player change the next deal's rules, the level and the length of a match. */
export class RulesDialog {
  /** The path of How to play, for the rules in force or chosen. */
  howToPlay;
  /** @type {{rules: string, next: Next | null, lesson: boolean} | null} */
  #shown = null;
  /** What the form shows, and when the player last changed it. */
  #formState = { rules: "", at: -SAVING_MS };
  #book;
  #settings;
  #change;
  #newDeal;

  /**
   * @param {Rulebook} book
   * @param {import("./setting-buttons.js").SettingButtons} settings
   * @param {(rules: string) => void} change
   * @param {() => void} newDeal
   */
  constructor(book, settings, change, newDeal) {
    this.howToPlay = `/${book.game}/rules`;
    this.#book = book;
    this.#settings = settings;
    this.#newDeal = newDeal;
    this.#change = (/** @type {string} */ rules) => {
      this.#formState = { rules, at: performance.now() };
      change(rules);
    };
    find("#rules-line").addEventListener("click", () => this.open());
  }

  /** Opens the dialog, once the table's rules are known. */
  open() {
    if (!this.#shown) return;
    const dealNow = el("button.button", { type: "submit", id: "deal-now" }, say("rules.deal_now"));
    const box = createDialog("rules", say(this.#settings.state?.match?.deal ? "standings.and_rules" : "rules"), [
      dealNow,
      el("button.button.main", { type: "submit" }, say("close")),
    ]);
    dealNow.addEventListener("click", this.#newDeal);
    const [level, match] = [this.#settings.section("level"), this.#settings.section("match")];
    fill(
      find(".body", box),
      el("div", { id: "standings" }),
      level,
      match,
      match && el("p.small", { id: "match-note", role: "status" }),
      level && el("h3", {}, say("rules.sets")),
      el("p.small", { id: "in-force" }),
      el("p.small", { id: "next-game" }),
      el("div", { id: "rule-form", inert: document.body.matches(".offline") }),
      el("div.links", {}, menuLink(this.howToPlay, say("how_to_play"))),
    );
    find("form", box).before(
      el("p.offline-note", { role: "status" }, say("offline.settings")),
      el("p", { id: "from-next", role: "status" }, say("rules.from_next")),
    );
    box.showModal();
    this.#drawDialog();
    this.showSaved();
    findAll("[aria-pressed=true], #rule-form :checked", box)[0]?.focus({ preventScroll: true });
  }

  /**
   * Updates the line in the bar, and the dialog if it is open.
   * @param {string} rules in force
   * @param {Next | null} next null where no other deal follows
   * @param {boolean} lesson whether the rules are fixed by the mode, so that How to play shouldn't follow them
   * @param {boolean} practice
   */
  draw(rules, next, lesson, practice) {
    const was = this.#shown?.next;
    const otherForm = next?.book !== was?.book || next?.fixed !== was?.fixed;
    const changedElsewhere =
      next?.rules !== this.#formState.rules && performance.now() - this.#formState.at > SAVING_MS;
    this.#shown = { rules, next, lesson };
    const chosen = next?.book === this.#book && !next.fixed ? next.rules : rules;
    if (!lesson) this.howToPlay = this.#book.page(chosen);
    const [changes, state] = [this.#book.changes(rules).length, this.#settings.state];
    const waiting = next && (next.book !== this.#book || next.rules !== rules) && this.#waitingNote(next, rules);
    const notes = [
      practice && say("rules.practice"),
      changes > 0 && say("rules.changes", { count: changes }),
      state?.match?.deal ? say("match.deal", { deal: state.match.deal, count: state.match.deals }) : "",
      state?.mode === "own" && say(`level.${state.settings.level}`),
    ].filter(Boolean);
    delete find("#rules-line").dataset.say;
    find("#rules-line").classList.toggle("practice", practice);
    fill(
      find("#rules-line"),
      el("strong", {}, this.#book.name(rules)),
      " ",
      waiting ? el("span.waiting-rules", {}, waiting) : el("span", {}, notes.slice(0, 2).join(" · ")),
    );
    this.#drawDialog();
    if (otherForm || changedElsewhere) this.showSaved();
  }

  /**
   * Says in a few words what the next deal will have instead.
   * @param {Next} next
   * @param {string} rules in force
   */
  #waitingNote({ book, rules: chosen }, rules) {
    if (book !== this.#book) return say("rules.waiting", { name: gameInfo(book.game).title });
    return book.name(chosen) === book.name(rules)
      ? say("rules.waiting.details")
      : say("rules.waiting", { name: book.name(chosen) });
  }

  #drawDialog() {
    if (!this.#shown || !document.querySelector("#rules")) return;
    const { rules, next, lesson } = this.#shown;
    fill(find("#standings"), standingsSoFar(this.#settings.state));
    const switching = next && next.book !== this.#book;
    find("#in-force").textContent = say("rules.in_force", { rules: this.#book.describe(rules) });
    const coming = next && (switching || next.rules !== rules) ? next : null;
    const nextGame = coming &&
      (switching || coming.fixed) && {
        game: gameInfo(coming.book.game).title,
        rules: coming.book.describe(coming.rules),
      };
    fill(find("#next-game"), nextGame && say("rules.next_game", nextGame));
    find("#deal-now").hidden = find("#from-next").hidden = !coming || Boolean(coming.fixed);
    const page = lesson ? this.howToPlay : (next?.book ?? this.#book).page(next?.rules ?? rules);
    find("#rules .links a").setAttribute("href", address(page));
    find("#rules .links").hidden = !gameInfo(next?.book.game ?? this.#book.game).pages.includes("rules");
    const match = this.#settings.state?.match;
    const about = !match ? "match.endless" : match.deal ? "match.under_way" : "match.from_next";
    for (const note of findAll("#match-note")) fill(note, say(about, { deal: match?.deal, count: match?.deals }));
  }

  /** Puts the form back to what the server has, since a change may have been lost or refused. */
  showSaved() {
    if (!document.querySelector("#rules")) return;
    const unfolded = document.querySelector("#rule-form details[open]");
    const next = this.#shown?.next;
    this.#formState.rules = next?.rules ?? "";
    fill(find("#rule-form"), next && !next.fixed && next.book.form(next.rules, this.#change));
    if (unfolded) document.querySelector("#rule-form details")?.setAttribute("open", "");
  }
}
