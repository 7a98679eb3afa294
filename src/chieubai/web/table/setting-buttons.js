// Draws the table's settings that are one tap each: the CPUs' level and pace, and the length of a match.

import { gameInfo } from "../shared/app-config.js";
import { button, el, findAll } from "../shared/dom.js";
import { hasPhrase, say } from "../shared/i18n.js";

/** @typedef {"level" | "pace" | "match"} Name */

/** Makes a row of buttons for each setting, and keeps every such row on the page in step with the table. */
export class SettingButtons {
  /** @type {import("./types.js").State | null} */
  state = null;
  #values;
  #send;

  /**
   * @param {import("./define-game.js").Game} game
   * @param {import("./types.js").Send} send
   */
  constructor(game, send) {
    const cpus = !game.mode.source && !game.mode.fixedRules;
    this.#send = send;
    this.#values = {
      level: cpus && !game.mode.multiplayer ? gameInfo(game.name).levels : [],
      pace: game.mode.source ? [] : ["slow", "normal", "quick"],
      match: game.mode.path || game.mode.multiplayer ? [] : [0, 5, 10, 20],
    };
  }

  /**
   * Creates a setting's row of buttons, or returns null if this table has no such setting.
   * @param {Name} name
   */
  choices(name) {
    const choice = (/** @type {string | number} */ value) => {
      const attributes = {
        value,
        "aria-pressed": String(value === this.#chosen(name)),
        "data-say": `${name}.${value}`,
      };
      return button("", attributes, () => this.#send({ type: "settings", [name]: value }), say(`${name}.${value}`));
    };
    if (!this.#values[name].length) return null;
    const attributes = { name, "data-label": name, "aria-label": say(name), inert: document.body.matches(".offline") };
    return el("fieldset.choices", attributes, this.#values[name].map(choice));
  }

  /**
   * Creates a setting's row of buttons with its heading and explanation.
   * @param {Name} name
   */
  section(name) {
    const choices = this.choices(name);
    return (
      choices &&
      el(
        `div.${name}`,
        {},
        el("h3", {}, say(name)),
        choices,
        hasPhrase(`${name}.about`) && el("p.small", {}, say(`${name}.about`)),
      )
    );
  }

  /**
   * Marks the chosen button in each row.
   * @param {import("./types.js").State} state
   */
  draw(state) {
    this.state = state;
    for (const group of findAll(".choices")) {
      const chosen = String(this.#chosen(/** @type {Name} */ (group.getAttribute("name"))));
      for (const choice of group.children)
        choice.setAttribute("aria-pressed", String(choice.getAttribute("value") === chosen));
    }
  }

  /** @param {Name} name */
  #chosen(name) {
    return name === "match" ? (this.state?.match?.length ?? 0) : this.state?.settings[name];
  }
}
