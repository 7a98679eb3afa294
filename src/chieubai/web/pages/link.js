// The far end of a private link. A purse that this device already has is never dropped without a word.

import { el, linkField } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { request } from "../shared/request.js";
import { say } from "../shared/words.js";

const key = location.hash.slice(1).trim();
/** @type {Partial<import("../shared/protocol.js").Link>} */
const { link: own } = await request("/api/link");
const outcome = el("p", { role: "alert" });
const mustAsk = own && !own.endsWith(`#${key}`);

async function follow() {
  const { code } = await request("/api/link", { body: JSON.stringify({ key }) });
  if (code) outcome.textContent = say("link.unknown");
  else location.replace("/");
}

function question() {
  const yes = el("button.button.main", { type: "button" }, say("link.switch"));
  yes.addEventListener("click", follow);
  return [
    el("p", {}, say("link.has_purse")),
    el("p", {}, linkField(own ?? "", { "aria-label": say("link.own") })),
    el("p.buttons", {}, yes, el("a.button", { href: "/" }, say("cancel"))),
  ];
}

await openPage(["pages/phrases.json"], () => [
  el("div.sheet", {}, el("h1", {}, say("link.title")), mustAsk && question(), outcome),
]);
addEventListener("hashchange", () => location.reload());
if (!mustAsk) await follow();
