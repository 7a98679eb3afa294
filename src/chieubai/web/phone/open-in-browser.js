// Tells someone in a chat app's browser how to open the app in a real one, where it can be installed.

import { createDialog } from "../shared/dialog.js";
import { el, fill, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { address } from "../shared/navigation.js";
import { shareField } from "../shared/sharing.js";

/** Creates the steps to follow, with the app's link to copy. */
export function openInBrowserAdvice() {
  return [
    el("p", {}, say("in_app.steps", { app: CHAT_APP })),
    shareField(location.origin + address("/"), { id: "app-link", label: say("in_app.link") }),
    el("p.small", {}, say("in_app.apart", { app: CHAT_APP })),
  ];
}

/** Shows those steps in a dialog. */
export function showOpenInBrowser() {
  const box = createDialog("open-in-browser", say("in_app.title"));
  fill(find(".body", box), openInBrowserAdvice());
  box.showModal();
}
