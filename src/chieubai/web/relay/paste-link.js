// Draws the app's /join when its address has no invitation.

import { textField } from "../pages/table-forms.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { go, pathOf } from "../shared/navigation.js";
import { openPage } from "../shared/text-page.js";
import { readInvitation } from "./invitation-link.js";
import { PHRASES } from "./page-parts.js";

/**
 * Asks for a link to be pasted. An app on an iPhone's home screen can be given one in no other way.
 * @param {string} fragment what the address had in place of an invitation
 */
export async function askForLink(fragment) {
  const link = textField({ id: "link", inputmode: "url", autocomplete: "off", autocapitalize: "none" });
  const errorLine = el("p.error", { role: "alert" });
  let fault = fragment && (/^\d+$/.test(fragment) ? "relay.link.not_hosted" : "relay.link.broken");

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const [, site, pasted = link.value.trim()] = link.value.match(/(https?:\/\/[^\s#]+)?#(\S+)/) ?? [];
    const elsewhere = site && !pathOf(Object.assign(document.createElement("a"), { href: site }));
    if (!elsewhere && readInvitation(pasted)) return go(`/join#${pasted}`, { replace: true });
    fault = elsewhere ? "relay.link.elsewhere" : "relay.link.broken";
    fill(errorLine, say(fault));
  }

  await openPage(PHRASES, () => {
    fill(errorLine, fault && say(fault));
    const onward = el("button.button.main", { type: "submit" }, say("relay.link.open"));
    const form = el("form", {}, el("label.option", {}, say("relay.link"), link), errorLine, onward);
    form.addEventListener("submit", submit);
    return [el("article.sheet.narrow", {}, el("h1", {}, say("join")), el("p", {}, say("relay.link.about")), form)];
  });
}
