// Works out which rules a rules page or a tool is about.

import { prefs } from "../shared/prefs.js";
import { getApi } from "../shared/request.js";
import { Rulebook } from "../shared/rulebook.js";

const MAX_RULES_LENGTH = 300;

/** The rules in the page's address, or else those last chosen at the player's table. */
export class SelectedRules {
  /**
   * Fetches the game's rulebook, and has the server check the selected rules.
   * @param {string} game
   * @param {string} [own] the page's own last rules, which come before the table's
   */
  static async of(game, own) {
    const asked = new URLSearchParams(location.search).get("rules")?.slice(0, MAX_RULES_LENGTH);
    const wanted = asked ?? own ?? prefs[`rules.${game}`] ?? "";
    // With nothing to check, the app can show the page before Python has come.
    if (!wanted || wanted === "standard") return new SelectedRules(await Rulebook.of(game), "standard", "");
    const [book, answer] = await Promise.all([Rulebook.of(game), getApi(`${game}/settings`, { rules: wanted })]);
    return new SelectedRules(book, answer.text ?? "standard", answer.code ? wanted : "");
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
   * Creates a form that changes the selected rules.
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
