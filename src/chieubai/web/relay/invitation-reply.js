// Makes the `invitation` reply that a server would send: the link to a table, and its QR code.

import { address } from "../shared/navigation.js";
import { writeInvitation } from "./invitation-link.js";

const { renderSVG } = await import(address("/vendor/uqr.js"));

/**
 * Returns the reply for an invitation. Each page makes its own, so a host can't have a guest show some other link.
 * Its `code` is what follows the # in a guest's address, as a server's is.
 * @param {import("./handshake.js").Invitation} invitation
 * @param {import("../shared/protocol.js").RoomState} room
 * @returns {import("../shared/protocol.js").Invitation}
 */
export function invitationReply(invitation, room) {
  const fragment = writeInvitation(invitation, room);
  const link = `${location.origin}${address("/join/")}#${fragment}`;
  const qr = `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 4, pixelSize: 4 }))}`;
  return { type: "invitation", code: fragment, link, qr };
}
