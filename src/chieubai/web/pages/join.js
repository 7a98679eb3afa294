// Draws a server's /join, which takes a guest to a shared table by its code. It needs only a name.

import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";
import { JoinRequest } from "./join-request.js";
import { NameForm, textField } from "./table-forms.js";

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
  const given = location.hash.slice(1).replaceAll("%20", " ");
  const code = textField({ id: "code", inputmode: "numeric", autocomplete: "off", value: given });
  const request = new JoinRequest((words) => form.showError(() => words));
  /** @type {NameForm} */
  const form = new NameForm((name) => {
    if (request.send({ type: "join", code: digits(code.value), name })) form.showProgress(() => say("join.knocking"));
  });
  await openPage(["pages/phrases.json"], () => [
    el(
      "article.sheet.narrow",
      {},
      el("h1", {}, say("join")),
      el("p", {}, say("join.about")),
      form.draw("join.sit", { before: el("label.option", {}, say("join.code"), code) }),
    ),
  ]);
  if (/^\d+$/.test(given)) request.send({ type: "join", code: given }); // someone coming back needs no name
}
