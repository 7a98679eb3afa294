// Holds the forms with which a player joins a shared table or makes one, on a server or in the app.

import { GAMES } from "../shared/app-config.js";
import { el, fill } from "../shared/dom.js";
import { hasPhrase, say } from "../shared/i18n.js";
import { prefs, savePrefs } from "../shared/prefs.js";

/** @typedef {import("../shared/dom.js").Child} Child */

const MAX_TYPED = 1000;

/** @param {Parameters<typeof el>[1]} attributes */
export function textField(attributes) {
  return /** @type {HTMLInputElement} */ (el("input", { required: true, maxlength: MAX_TYPED, ...attributes }));
}

/**
 * Returns the words for a refusal to make or join a table.
 * @param {string} code
 */
export function joinRefusalText(code) {
  return say([`join.${code}`, `refused.${code}`].find(hasPhrase) ?? "join.refused");
}

/** A form that asks for the player's name, with a line that says how their request is going. */
export class NameForm {
  #name = textField({ id: "name", autocomplete: "given-name", value: prefs.name });
  #statusLine = el("p", { id: "join-status", role: "alert" });
  /** @type {() => Child} */
  #status = () => "";
  #onSubmit;

  /** @param {(name: string) => void} onSubmit */
  constructor(onSubmit) {
    this.#onSubmit = onSubmit;
  }

  /**
   * Creates the form in the current language. What has been typed stays.
   * @param {string} action the key of its button's phrase
   * @param {{before?: Child, after?: Child}} fields others, to go around the name
   */
  draw(action, { before, after } = {}) {
    const name = el("label.option", {}, say("join.name"), this.#name);
    const submit = el("button.button.main", { type: "submit" }, say(action));
    const form = el("form", {}, before, name, after, this.#statusLine, submit);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      savePrefs({ name: this.#name.value });
      this.#onSubmit(this.#name.value);
    });
    fill(this.#statusLine, this.#status());
    return form;
  }

  /** @param {() => string} words */
  showProgress(words) {
    this.#show(() => el("strong", {}, words()));
  }

  /** @param {() => string} words */
  showError(words) {
    this.#show(() => el("span.error", {}, words()));
  }

  /** @param {string} code */
  showRefusal(code) {
    this.showError(() => joinRefusalText(code));
  }

  /** @param {() => Child} status */
  #show(status) {
    this.#status = status;
    fill(this.#statusLine, status());
  }
}

/** The form that makes a table. The address may name its game, after a #. */
export class NewTableForm extends NameForm {
  #title;
  #choice;

  /** @param {(message: import("../shared/protocol.js").CreateTable) => void} onSubmit */
  constructor(onSubmit) {
    const choice = { game: (GAMES.find(({ name }) => name === location.hash.slice(1)) ?? GAMES[0]).name };
    const title = textField({ id: "title", required: false, autocomplete: "off" });
    super((name) => onSubmit({ type: "host", game: choice.game, name, title: title.value }));
    this.#choice = choice;
    this.#title = title;
  }

  /** @override */
  draw() {
    const games = GAMES.map(({ name, title }) => {
      const radio = el("input", { type: "radio", name: "game", checked: name === this.#choice.game });
      radio.addEventListener("change", () => Object.assign(this.#choice, { game: name }));
      return el("label.rule-set", {}, radio, el("strong", {}, title));
    });
    this.#title.placeholder = say("invite.title.example");
    return super.draw("invite.make", {
      before: el("fieldset.pair", { "aria-label": say("invite.game") }, games),
      after: el("label.option", {}, say("invite.title"), this.#title),
    });
  }
}
