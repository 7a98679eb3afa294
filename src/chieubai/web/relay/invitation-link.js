// Writes and reads the part of an invitation's link that follows its #, which browsers never send to a server.

import { concat, fromBase64, toBase64, toText } from "./bytes.js";
import { SECRET_BYTES } from "./handshake.js";

/**
 * @typedef {import("./handshake.js").Invitation & {host: string, title: string}} LinkedInvitation The names are there
 * so that a guest's page can say whom it is waiting for.
 */

const MAX_NAME_CODE_POINTS = 40;

/**
 * Returns a link's fragment: the secret and the fingerprint, a dot, and the names.
 * @param {import("./handshake.js").Invitation} invitation
 * @param {import("../shared/protocol.js").RoomState} room
 */
export function writeInvitation({ secret, fingerprint }, { people, maker, settings }) {
  const names = [people.find(({ id }) => id === maker)?.name ?? "", settings.title].map(shortened);
  return `${toBase64(concat(secret, fingerprint))}.${toBase64(concat(names.join("\n")))}`;
}

/**
 * Reads a link's fragment. A chat app may have added to its end, or cut the names short.
 * @param {string} fragment
 * @returns {LinkedInvitation | null}
 */
export function readInvitation(fragment) {
  const [, keys, names = ""] = fragment.match(/^([\w-]{43})(?![\w-])(?:\.([\w-]{0,1000}))?/) ?? [];
  if (!keys) return null;
  const whole = names.length % 4 === 1 ? names.slice(0, -1) : names; // no base64 has such a length
  const [host, title = ""] = toText(fromBase64(whole)).replaceAll("\ufffd", "").split("\n").map(shortened);
  const bytes = fromBase64(keys);
  return { secret: bytes.slice(0, SECRET_BYTES), fingerprint: bytes.slice(SECRET_BYTES), host, title };
}

/** @param {string} name */
function shortened(name) {
  return [...String(name)].slice(0, MAX_NAME_CODE_POINTS).join("");
}
