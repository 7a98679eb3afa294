// Chooses how the app's table screen reaches the shared table in its address: as the host, or as a guest.

import { isGuestAddress } from "../phone/guest-address.js";
import { loadScript } from "../shared/app-config.js";
import { go } from "../shared/navigation.js";
import { readInvitation } from "./invitation-link.js";

/**
 * Loads the transport that the address needs. If there can be none, it goes to the page that says why.
 * @returns {Promise<import("../table/define-game.js").Mode["connect"]>}
 */
export async function loadTransport() {
  const fragment = location.hash.slice(1);
  const invitation = readInvitation(fragment);
  if (!isSecureContext || (isGuestAddress() && !invitation)) return void go(`/join#${fragment}`, { replace: true });
  if (invitation) {
    /** @type {typeof import("./guest-connection.js")} */
    const { GuestConnection } = await loadScript("relay/guest-connection.js");
    return (receive, lost) => new GuestConnection(invitation, receive, lost);
  }
  /** @type {typeof import("./host-connection.js")} */
  const { HostConnection } = await loadScript("relay/host-connection.js");
  return (receive, lost) => new HostConnection(fragment, receive, lost);
}
