// Holds what the app's Invite and Join pages share.

import { RELAYS } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";

export const PHRASES = ["pages/phrases.json", "relay/phrases.json"];

/** Creates the line that says which brokers will be contacted. */
export function relayNote() {
  const hosts = [...new Set(RELAYS.map((url) => new URL(url).hostname))].join(", ");
  return el("p.small", { id: "relay-note" }, say("relay.note", { hosts }));
}

/**
 * Opens the page that says why there can be no shared table over plain http.
 * @param {string} title its phrase's key
 */
export function openNeedsHttps(title) {
  return openPage(PHRASES, () => [
    el(
      "article.sheet.narrow",
      {},
      el("h1", {}, say(title)),
      el("p.error", { role: "alert" }, say("relay.needs_https")),
    ),
  ]);
}
