// The line on the table that names the rules in force, and the sheet that changes them.

import { el, fill, find, findAll } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { dialog } from "./dialogs.js";

/** @typedef {import("../shared/rulebook.js").Rulebook} Rulebook */
/** @typedef {{book: Rulebook, rules: string}} Next the game and rules of the next deal */

export class RulesSheet {
  /** @type {Next | null} */
  #next = null;
  #drawn = false;
  #book;
  #change;

  /**
   * @param {Rulebook} book
   * @param {(rules: string) => void} change
   * @param {() => void} newDeal
   */
  constructor(book, change, newDeal) {
    this.#book = book;
    this.#change = change;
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
   * @param {Next | null} next null where the reader can't choose them
   */
  draw(rules, next) {
    const otherGame = next?.book !== this.#next?.book;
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
    fill(find("#next-game"), switching && say("rules.next_game", { game: say(`game.${next.book.game}`) }));
    find("#deal-now").hidden = find("#from-next").hidden = !next || (!switching && next.rules === rules);
    const page = next ? next.book.page(next.rules) : this.#book.page(rules);
    find("#rules [data-say=how_to_play]").setAttribute("href", page);
    find("#menu [data-say=how_to_play]").setAttribute("href", switching ? this.#book.page(rules) : page);
    if (otherGame) this.showSaved();
  }

  /** Puts the form back to what the server has, since a change may have been lost or refused. */
  showSaved() {
    if (!dialog("#rules").open) return;
    const unfolded = document.querySelector("#rule-form details[open]");
    fill(find("#rule-form"), this.#next?.book.form(this.#next.rules, this.#change));
    if (unfolded) document.querySelector("#rule-form details")?.setAttribute("open", "");
  }
}
