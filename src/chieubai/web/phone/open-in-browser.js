// What a chat app's browser is told, in place of how to install the app.

import { address } from "../shared/address.js";
import { el, fill, find } from "../shared/dom.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { sharing } from "../shared/sharing.js";
import { sheet } from "../shared/sheet.js";
import { say } from "../shared/words.js";

export function openInBrowserAdvice() {
  return [
    el("p", {}, say("in_app.steps", { app: CHAT_APP })),
    sharing(location.origin + address("/"), { id: "app-link", label: say("in_app.link") }),
    el("p.small", {}, say("in_app.apart", { app: CHAT_APP })),
  ];
}

export function showOpenInBrowser() {
  const box = sheet("open-in-browser", say("in_app.title"));
  fill(find(".body", box), openInBrowserAdvice());
  box.showModal();
}
