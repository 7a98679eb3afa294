// Holds a game's rule sets and options as the server declares them, and draws the form that chooses among them.

import { IS_APP } from "./app-config.js";
import { el } from "./dom.js";
import { localise, say } from "./i18n.js";
import { request } from "./request.js";

/**
 * @typedef {import("./protocol.js").RuleSet} RuleSet
 * @typedef {import("./protocol.js").OfferedOption} Option
 */

/** One game's rule sets and options. Its methods take rules as the server writes them: "count late_cut=any". */
export class Rulebook {
  #sets;
  #options;

  /**
   * Fetches a game's rulebook.
   * @param {string} game
   * @param {(text: string) => string} reword is applied to each of its texts
   */
  static async of(game, reword = (text) => text) {
    const answer = await request(`/api/${game}/rulebook${IS_APP ? ".json" : ""}`);
    /** @type {import("./protocol.js").OfferedRules} */
    const { rule_sets, options } = JSON.parse(JSON.stringify(answer), (key, it) =>
      key === "en" || key === "vi" ? reword(it) : it,
    );
    return new Rulebook(game, rule_sets, options);
  }

  /**
   * @param {string} game
   * @param {RuleSet[]} sets
   * @param {Option[]} options
   */
  constructor(game, sets, options) {
    this.game = game;
    this.#sets = sets;
    this.#options = options;
  }

  /**
   * Returns every option's value under these rules.
   * @param {string} text
   * @returns {Record<string, string>}
   */
  settings(text) {
    const defaults = this.#options.map(({ name, order }) => [name, order[0]]);
    const changes = text.split(" ").map((word) => word.split("="));
    return {
      ...Object.fromEntries(defaults),
      ...this.#ruleSet(text).settings,
      ...Object.fromEntries(changes.slice(1)),
    };
  }

  /**
   * Returns the name of the rule set, in the player's language.
   * @param {string} text
   */
  name(text) {
    return localise(this.#ruleSet(text).label);
  }

  /**
   * Describes each option that differs from the rule set.
   * @param {string} text
   */
  changes(text) {
    const settings = this.settings(text);
    return this.#changedOptions(text, settings).map(
      (option) => `${localise(option.label)}: ${valueName(option, settings[option.name]).toLowerCase()}`,
    );
  }

  /**
   * Returns the address of How to play, for these rules.
   * @param {string} text
   */
  page(text) {
    return `/${this.game}/rules?${new URLSearchParams({ rules: text })}`;
  }

  /**
   * Describes the rules in one line: the rule set, and then each change.
   * @param {string} text
   */
  describe(text) {
    return [this.name(text), ...this.changes(text)].join(". ");
  }

  /**
   * Creates the form that chooses rules: the named rule sets first, and the options folded away. It keeps itself up to
   * date.
   * @param {string} text
   * @param {(text: string) => void} changed
   * @param {string[]} without options that don't matter where it is used
   */
  form(text, changed, without = []) {
    const options = this.#options.filter(({ name }) => !without.includes(name));
    const group = `rule-set-${Math.random().toString(36).slice(2)}`;
    const radios = this.#sets.map(({ name }) => el("input", { type: "radio", name: group, value: name }));
    const selects = options.map((option) => {
      const values = new Set([...option.order, this.settings(text)[option.name]]);
      const choices = [...values].map((value) => el("option", { value }, valueName(option, value)));
      return /** @type {HTMLSelectElement} */ (el("select", { name: option.name }, choices));
    });
    const summary = el("summary");
    const show = () => {
      const settings = this.settings(text);
      for (const [index, radio] of radios.entries())
        Object.assign(radio, { checked: this.#sets[index] === this.#ruleSet(text) });
      for (const select of selects) select.value = settings[select.name];
      const count = this.changes(text).length;
      summary.textContent = count ? say("rules.changed", { count }) : say("rules.details");
    };
    const form = el(
      "div.rule-form",
      {},
      el(
        "fieldset",
        { "aria-label": say("rules.sets") },
        this.#sets.map(({ label, about }, index) =>
          el("label.rule-set", {}, radios[index], el("span", {}, el("strong", {}, localise(label)), localise(about))),
        ),
      ),
      el(
        "details",
        {},
        summary,
        options.map(({ label }, index) => el("label.option", {}, localise(label), selects[index])),
      ),
    );
    form.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      // The number of players has to do with who is here, so it outlasts a change of rule set.
      const [start, was] = [name === group ? value : text, this.settings(text)];
      /** @type {Record<string, string>} */
      const settings = name === group ? { ...this.settings(value), players: was.players } : { ...was, [name]: value };
      const words = this.#changedOptions(start, settings).map((option) => `${option.name}=${settings[option.name]}`);
      text = [this.#ruleSet(start).name, ...words].join(" ");
      show();
      changed(text);
    });
    show();
    return form;
  }

  /** @param {string} text */
  #ruleSet(text) {
    return this.#sets.find(({ name }) => name === text.split(" ")[0]) ?? this.#sets[0];
  }

  /**
   * @param {string} text
   * @param {Record<string, string>} settings
   */
  #changedOptions(text, settings) {
    const usual = this.settings(this.#ruleSet(text).name);
    return this.#options.filter(({ name }) => settings[name] !== usual[name]);
  }
}

/**
 * @param {Option} option
 * @param {string} value
 */
function valueName(option, value) {
  return value in option.values ? localise(option.values[value]) : value;
}
