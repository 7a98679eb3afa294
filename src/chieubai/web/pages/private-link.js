// Draws /link, which a private link opens on another device. It asks before replacing a purse that this device already
// has.

import { button, el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { request } from "../shared/request.js";
import { shareField } from "../shared/sharing.js";
import { openPage } from "../shared/text-page.js";

export async function open() {
  const key = location.hash.slice(1).trim();
  /** @type {Partial<import("../shared/protocol.js").ShareLink>} */
  const { link: own = "" } = await request("/api/link");
  const outcome = el("p.error", { role: "alert" });
  const mustAsk = own && !own.endsWith(`#${key}`);

  async function follow() {
    const { code } = await request("/api/link", { body: JSON.stringify({ key }) });
    if (code) outcome.textContent = say("link.unknown");
    else go("/", { replace: true });
  }

  const question = () => [
    el("p", {}, say("link.has_purse")),
    shareField(own, { id: "own-link", label: say("link.own") }),
    el(
      "p.buttons",
      {},
      button(".button.main", {}, follow, say("link.switch")),
      el("a.button", { href: "/" }, say("cancel")),
    ),
  ];
  await openPage(["pages/phrases.json"], () => [
    el("div.sheet.narrow", {}, el("h1", {}, say("link.title")), mustAsk && question(), outcome),
  ]);
  if (!mustAsk) await follow();
}
