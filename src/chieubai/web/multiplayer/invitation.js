// Draws a table's invitation: its link and QR code, who can reach it, and how to reach further.

import { gameInfo, IS_APP, OFFERS_APP } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { localOnlyNotice } from "../shared/private-link-dialog.js";
import { shareField } from "../shared/sharing.js";

const THIS_COMPUTER = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const PRIVATE_IPV4 =
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+){2}$/;
const PRIVATE_IPV6 = /^\[f([cd]..|e[89ab].):/;
const LOCAL_NAME = /^[^.:]+$|\.(local|lan|home|home\.arpa|internal|localdomain)$/;

/**
 * Returns who can open a link, going by its address.
 * @param {string} link
 * @returns {"computer" | "network" | "anyone"}
 */
export function reachOf(link) {
  const host = new URL(link).hostname.replace(/\.$/, "");
  if (THIS_COMPUTER.test(host)) return "computer";
  return [PRIVATE_IPV4, PRIVATE_IPV6, LOCAL_NAME].some((kind) => kind.test(host)) ? "network" : "anyone";
}

/**
 * Creates the invitation's part of the people dialog.
 * @param {import("../shared/protocol.js").Invitation} invitation
 * @param {import("../shared/protocol.js").RoomState} room
 * @param {() => void} onOpened is called once the server has been opened to the home network
 */
export function invitationSection({ code, link = "", qr, local_link, may_open }, room, onOpened) {
  const reach = reachOf(link);
  const text = say("invite.message", { game: gameInfo(room.settings.game).title });
  const sharing = shareField(link, { id: "invite-link", label: say("invite.link"), text });
  const picture = el("img", { src: qr, alt: say("invite.qr") });
  const whoCan = el("p", { id: "reach" }, say(`reach.${reach}`));
  if (room.on_phone) {
    const comeBack = room.you === room.host && el("p", { id: "come-back" }, say("invite.come_back"));
    const further = reach !== "anyone" && el("p.small", {}, say("reach.publish"));
    return [
      el("h3", {}, say("invite.short")),
      sharing,
      comeBack,
      el("div.invitation.long", {}, picture, whoCan),
      further,
    ];
  }
  const here = reach === "computer";
  const typed = el(
    "p",
    {},
    say(here ? "invite.type" : "invite.how", { address: link.replace(/^https?:\/\/|#.*/g, "") }),
    el("strong", { id: "table-code" }, code.replace(/\d{3}(?=\d)/g, "$& ")),
  );
  return [
    el("h3", {}, say("invite.short")),
    here ? localOnlyNotice(Boolean(may_open), onOpened) : whoCan,
    el("div.invitation", {}, !here && picture, typed),
    sharing,
    local_link && el("p.small", {}, say("invite.by_name", { address: local_link.replace(/^http:\/\/|#.*/g, "") })),
    reach !== "anyone" && !IS_APP && tunnelSteps(new URL(link).port || "8752"),
  ];
}

/**
 * Creates the folded steps that give this server a public address.
 * @param {string} port
 */
function tunnelSteps(port) {
  const step = (/** @type {string} */ key, command = "") => el("li", {}, say(key), command && el("code", {}, command));
  return el(
    "details",
    { id: "reach-anyone" },
    el("summary", {}, say("reach.further")),
    el(
      "p",
      {},
      say("reach.by_app"),
      OFFERS_APP && " ",
      OFFERS_APP && el("a", { href: "/app/" }, say("reach.open_app")),
    ),
    el("p", {}, say("reach.by_tunnel")),
    el(
      "ol",
      {},
      step("reach.tunnel.start", `cloudflared tunnel --url http://127.0.0.1:${port}`),
      step("reach.tunnel.restart", `./play --port ${port} --public-url https://…`),
      step("reach.tunnel.open"),
    ),
  );
}
