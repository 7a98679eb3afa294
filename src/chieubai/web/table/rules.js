// The line on the table that names the rules in force, and the sheet that changes them.

import { el, fill, find, findAll } from "../shared/dom.js";
import { prefs, remember } from "../shared/prefs.js";
import { say } from "../shared/words.js";
import { dialog } from "./dialogs.js";

export class RulesSheet {
  #inForce = "";
  #next = "";
  #game;
  #book;

  /**
   * @param {string} game
   * @param {import("../shared/rulebook.js").Rulebook} book
   * @param {(rules: string) => void} change
   * @param {() => void} newDeal
   */
  constructor(game, book, change, newDeal) {
    this.#game = game;
    this.#book = book;
    for (const opener of findAll("#rules-line, #open-rules")) {
      opener.addEventListener("click", () => {
        if (!this.#next) return;
        dialog("#menu").close();
        fill(find("#rule-form"), book.form(this.#next, change));
        dialog("#rules").showModal();
        find("#rule-form :checked").focus();
      });
    }
    find("#deal-now").addEventListener("click", newDeal);
  }

  /**
   * @param {string} rules in force
   * @param {string} next for the next deal
   */
  draw(rules, next) {
    [this.#inForce, this.#next] = [rules, next];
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
    find("#in-force").textContent = say("rules.in_force", { rules: this.#book.describe(rules) });
    find("#deal-now").hidden = find("#from-next").hidden = this.#inForce === this.#next;
    const key = `rules.${this.#game}`;
    if (prefs[key] !== rules) remember({ [key]: rules }); // for the rules page
  }
}
