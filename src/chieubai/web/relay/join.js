// Draws the app's /join, which an invitation's link opens. It asks for a name, and waits there until the host answers.

import { NameForm } from "../pages/table-forms.js";
import { GAMES, loadScript } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { openPage } from "../shared/text-page.js";
import { readInvitation } from "./invitation-link.js";
import { GuestSeat } from "./known-tables.js";
import { openNeedsHttps, PHRASES, relayNote } from "./page-parts.js";
import { askForLink } from "./paste-link.js";

export async function open() {
  if (!isSecureContext) return openNeedsHttps("join");
  const fragment = location.hash.slice(1);
  const invitation = readInvitation(fragment);
  if (!invitation) return askForLink(fragment);
  const table = new GuestSeat(invitation.fingerprint);
  const { hostedCode, listing, name, refusal } = table.stored;
  const goToTable = (/** @type {string} */ game, code = fragment) => go(`/${game}/table#${code}`, { replace: true });
  if (hostedCode) return goToTable(GAMES[0].name, hostedCode); // the table then says which game it has
  if (listing) return goToTable(listing.game);

  /** @type {import("./guest-connection.js").GuestConnection | undefined} */
  let connection;
  /** @param {import("../table/types.js").Reply} reply */
  function receive(reply) {
    if (reply.type !== "company" && reply.type !== "refused") return;
    connection?.close();
    connection = undefined;
    if (reply.type === "company") goToTable(reply.game);
    else form.showRefusal(reply.code);
  }
  const knock = async () => {
    form.showProgress(() => say("join.knocking"));
    /** @type {typeof import("./guest-connection.js")} */
    const { GuestConnection } = await loadScript("relay/guest-connection.js");
    connection?.close();
    connection = new GuestConnection(invitation, receive, (why) => why && form.showProgress(why));
  };
  const form = new NameForm((typed) => {
    table.askToJoin(typed);
    knock();
  });

  await openPage(PHRASES, () => {
    const host = invitation.host || say("relay.the_host");
    return [
      el(
        "article.sheet.narrow.without-tabs",
        {},
        el("h1", {}, el("bdi", {}, invitation.title || say("relay.join.title", { name: host }))),
        el("p", {}, say("relay.join.about", { name: host })),
        form.draw("join.sit"),
        relayNote(),
      ),
    ];
  });
  if (name)
    knock(); // the page was reloaded while it waited
  else if (refusal && !["left", "name_needed"].includes(refusal)) form.showRefusal(refusal);
}
