// Draws /join, which takes a guest to a shared table, and /invite, which makes one. Either needs only a name.

import { GAMES } from "../shared/app-config.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { pathOf } from "../shared/navigation.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { openPage } from "../shared/text-page.js";
import { JoinRequest } from "./join-request.js";

const input = (attributes = {}) => /** @type {HTMLInputElement} */ (el("input", { required: true, ...attributes }));

/**
 * Returns the digits of a table's code.
 * @param {string} typed a code, or a whole link
 */
function digits(typed) {
  return typed
    .slice(typed.lastIndexOf("#") + 1)
    .normalize("NFKC")
    .replace(/\D/g, "");
}

export async function open() {
  const [hosting, given] = [pathOf() === "/invite", location.hash.slice(1).replaceAll("%20", " ")];
  const name = input({ id: "name", maxlength: 1000, autocomplete: "given-name", value: prefs.name });
  const code = input({ id: "code", inputmode: "numeric", autocomplete: "off", value: hosting ? "" : given });
  const errorLine = el("p.error", { role: "alert" });
  const joinRequest = new JoinRequest((words) => fill(errorLine, words));
  let game = (GAMES.find(({ name }) => name === given) ?? GAMES[0]).name;

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    savePrefs({ name: name.value });
    const sent = joinRequest.send(
      hosting ? { type: "host", game, name: name.value } : { type: "join", code: digits(code.value), name: name.value },
    );
    if (sent) fill(errorLine, el("span.small", {}, say("join.knocking")));
  }

  /** @param {import("../shared/app-config.js").GameInfo} game */
  function gameChoice({ name: choice, title }) {
    const radio = el("input", { type: "radio", name: "game", checked: choice === game });
    radio.addEventListener("change", () => {
      game = choice;
    });
    return el("label.rule-set", {}, radio, el("strong", {}, title));
  }

  await openPage(["pages/phrases.json"], () => {
    const form = el(
      "form",
      {},
      hosting && el("fieldset.pair", { "aria-label": say("invite.game") }, GAMES.map(gameChoice)),
      !hosting && el("label.option", {}, say("join.code"), code),
      el("label.option", {}, say("join.name"), name),
      errorLine,
      el("button.button.main", { type: "submit" }, say(hosting ? "invite.make" : "join.sit")),
    );
    form.addEventListener("submit", submit);
    const [title, about] = hosting ? ["invite", "invite.about"] : ["join", "join.about"];
    return [el("article.sheet.narrow", {}, el("h1", {}, say(title)), el("p", {}, say(about)), form)];
  });
  if (!hosting && /^\d+$/.test(given)) joinRequest.send({ type: "join", code: given }); // someone coming back needs no name
}
