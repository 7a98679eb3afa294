// Shows the private link that brings a player's purse to another device.

import { createDialog } from "./dialog.js";
import { button, el, fill, find } from "./dom.js";
import { say } from "./i18n.js";
import { request } from "./request.js";
import { shareField } from "./sharing.js";

/** Opens a dialog with the link and its QR code. */
export function showPrivateLink() {
  const box = createDialog("link-dialog", say("link"));
  const body = find(".body", box);

  async function draw() {
    /** @type {Partial<import("./protocol.js").ShareLink>} */
    const { link, qr, reachable, may_open } = (await request("/api/link", { wanted: () => box.open })) ?? {};
    if (!link) return fill(body, el("p", {}, say("link.none")));
    fill(
      body,
      el("p", {}, say("link.about")),
      reachable ? el("img", { src: qr, alt: say("link.code") }) : localOnlyNotice(Boolean(may_open), draw),
      shareField(link, { id: "private-link", label: say("link.address") }),
    );
  }

  box.showModal();
  draw();
}

/**
 * Creates a notice that no other device can reach this server, with an offer to open it to the home network.
 * @param {boolean} mayOpen
 * @param {() => void} opened
 */
export function localOnlyNotice(mayOpen, opened) {
  const statusLine = el("p.small", { role: "status" }, say(mayOpen ? "lan.about" : "lan.not_here"));
  async function open() {
    const { code } = await request("/api/lan", { body: "" });
    if (code) fill(statusLine, el("span.warning", {}, say(code === "no_network" ? "lan.no_network" : "lan.not_here")));
    else opened();
  }
  const offer = mayOpen && button(".button.main", { id: "open-lan" }, open, say("lan.open"));
  return el("div.only-here", {}, el("p", {}, say("lan.closed")), offer, statusLine);
}
