// Draws a server's /invite, which makes a shared table.

import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";
import { JoinRequest } from "./join-request.js";
import { NewTableForm } from "./table-forms.js";

export async function open() {
  const request = new JoinRequest((words) => form.showError(() => words));
  /** @type {NewTableForm} */
  const form = new NewTableForm((message) => request.send(message) && form.showProgress(() => say("invite.making")));
  await openPage(["pages/phrases.json"], () => [
    el("article.sheet.narrow", {}, el("h1", {}, say("invite")), el("p", {}, say("invite.about")), form.draw()),
  ]);
}
