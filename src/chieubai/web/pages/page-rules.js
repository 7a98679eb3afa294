// The rules that a page is about: those in its address, or else those last chosen at the reader's table.

import { prefs } from "../shared/prefs.js";
import { ask, Rulebook } from "../shared/rulebook.js";

const MOST_RULES = 300;

export class PageRules {
  /**
   * @param {string} game
   * @param {string} [own] the page's own last rules, which come before the table's
   */
  static async of(game, own) {
    const asked = new URLSearchParams(location.search).get("rules")?.slice(0, MOST_RULES);
    const wanted = asked ?? own ?? prefs[`rules.${game}`] ?? "";
    const [book, answer] = await Promise.all([Rulebook.of(game), ask(`${game}/settings`, { rules: wanted })]);
    return new PageRules(book, answer.text ?? "standard", answer.code ? wanted : "");
  }

  /**
   * @param {Rulebook} book
   * @param {string} text
   * @param {string} unknown what was asked for, if the server refused it
   */
  constructor(book, text, unknown) {
    this.book = book;
    this.text = text;
    this.unknown = unknown;
  }

  get settings() {
    return this.book.settings(this.text);
  }

  /**
   * @param {() => void} changed
   * @param {string[]} without
   */
  form(changed, without) {
    return this.book.form(
      this.text,
      (text) => {
        [this.text, this.unknown] = [text, ""];
        changed();
      },
      without,
    );
  }
}
