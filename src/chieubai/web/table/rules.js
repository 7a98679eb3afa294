// The line on the table that names the rules in force, and the sheet that changes them.

import { el, fill, find, findAll } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { say } from "../shared/words.js";
import { dialog } from "./dialogs.js";

/** @typedef {import("../shared/rulebook.js").Rulebook} Rulebook */
/** @typedef {{book: Rulebook, rules: string, fixed?: boolean}} Next the game and rules of the next deal */

/** How long the server may take to agree with a change, before the form is put back. */
const SAVING_MS = 2000;

export class RulesSheet {
  /** @type {Next | null} */
  #next = null;
  #drawn = false;
  /** What the form shows, and when the reader last changed it. */
  #ticked = { rules: "", at: -SAVING_MS };
  #book;
  #change;

  /**
   * @param {Rulebook} book
   * @param {(rules: string) => void} change
   * @param {() => void} newDeal
   */
  constructor(book, change, newDeal) {
    this.#book = book;
    this.#change = (/** @type {string} */ rules) => {
      this.#ticked = { rules, at: performance.now() };
      change(rules);
    };
    for (const opener of findAll("#rules-line, #open-rules")) {
      opener.addEventListener("click", () => {
        if (!this.#drawn) return;
        dialog("#menu").close();
        dialog("#rules").showModal();
        fill(find("#rule-form"));
        this.showSaved();
        findAll("#rule-form :checked")[0]?.focus();
      });
    }
    find("#deal-now").addEventListener("click", newDeal);
  }

  /**
   * @param {string} rules in force
   * @param {Next | null} next null where no other deal follows
   * @param {boolean} lesson whose rules aren't the reader's, and so aren't what How to play should teach
   */
  draw(rules, next, lesson) {
    const otherForm = next?.book !== this.#next?.book || next?.fixed !== this.#next?.fixed;
    const changedElsewhere = next?.rules !== this.#ticked.rules && performance.now() - this.#ticked.at > SAVING_MS;
    [this.#next, this.#drawn] = [next, true];
    const changes = this.#book.changes(rules);
    fill(
      find("#rules-line"),
      el(
        "span",
        {},
        this.#book.name(rules),
        changes.length > 0 && el("span.changes", {}, ` +${changes.length}`),
        changes.map((change) => el("span.change", {}, change)),
      ),
    );
    const switching = next && next.book !== this.#book;
    find("#in-force").textContent = say("rules.in_force", { rules: this.#book.describe(rules) });
    const coming = next && (switching || next.rules !== rules) ? next : null;
    const told = coming &&
      (switching || coming.fixed) && {
        game: gameInfo(coming.book.game).title,
        rules: coming.book.describe(coming.rules),
      };
    fill(find("#next-game"), told && say("rules.next_game", told));
    find("#deal-now").hidden = find("#from-next").hidden = !coming || Boolean(coming.fixed);
    const page = lesson ? `/${this.#book.game}/rules` : (next?.book ?? this.#book).page(next?.rules ?? rules);
    find("#rules [data-say=how_to_play]").setAttribute("href", page);
    find("#menu [data-say=how_to_play]").setAttribute("href", switching || next?.fixed ? this.#book.page(rules) : page);
    if (otherForm || changedElsewhere) this.showSaved();
  }

  /** Puts the form back to what the server has, since a change may have been lost or refused. */
  showSaved() {
    if (!dialog("#rules").open) return;
    const unfolded = document.querySelector("#rule-form details[open]");
    const next = this.#next;
    this.#ticked.rules = next?.rules ?? "";
    fill(find("#rule-form"), next && !next.fixed && next.book.form(next.rules, this.#change));
    if (unfolded) document.querySelector("#rule-form details")?.setAttribute("open", "");
  }
}
