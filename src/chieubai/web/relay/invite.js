// Draws the app's /invite, which makes a shared table on this phone.

import { NewTableForm } from "../pages/table-forms.js";
import { callPython, markWaiting } from "../phone/python-client.js";
import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { go } from "../shared/navigation.js";
import { whileOnScreen } from "../shared/screen-lifetime.js";
import { openPage } from "../shared/text-page.js";
import { newTableKeys } from "./handshake.js";
import { openNeedsHttps, PHRASES, relayNote } from "./page-parts.js";

export async function open() {
  if (!isSecureContext) return openNeedsHttps("invite");
  let making = false;
  const form = new NewTableForm(async (message) => {
    if (making) return;
    making = true;
    markWaiting();
    form.showProgress(() => say("invite.making"));
    const made = await whileOnScreen(async () =>
      callPython("createTable", JSON.stringify(message), await newTableKeys()),
    );
    making = false;
    if (made.type === "refused") form.showRefusal(made.code);
    else go(`/${message.game}/table#${made.code}`, { replace: true });
  });
  await openPage(PHRASES, () => [
    el(
      "article.sheet.narrow",
      {},
      el("h1", {}, say("invite")),
      el("p", {}, say("relay.invite.about")),
      CHAT_APP && el("p.error", {}, say("relay.invite.in_app", { app: CHAT_APP })),
      form.draw(),
      relayNote(),
    ),
  ]);
}
