// Writes and reads the payloads of a sealed channel. They have fixed sizes, so that those who watch a broker can't tell
// who could claim an offer.
//
// While an offer is open, every seated guest sends one slot at fixed times, whether or not it has anything in it, and
// the host answers each with one slot. All that depends on a hand travels in those.

import { concat, toText } from "./bytes.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */

export const SLOT_EVERY_MS = 1500;
/** A guest's payloads are multiples of this. One is room for any answer to an offer. */
const GUEST_BLOCK = 72;
/** The host's payloads are multiples of this, except for slots. One is room for nearly any step of a deal. */
export const HOST_BLOCK = 448;
export const HOST_SLOT = 160;
/** An empty payload, in either direction, closes the connection. */
export const GOODBYE = new Uint8Array();

/** A `last slot` is one that left after the offer's clock had run out. */
const GUEST_KINDS = /** @type {const} */ (["message", "slot", "last slot"]);
/**
 * A `step` is sent outside any offer, and an `offer step` opens an offer or tells of something public during it. Those
 * and a `slot` carry the main stream of replies. An `advice slot` carries this offer's own stream of hints and refusals.
 */
const HOST_KINDS = /** @type {const} */ (["step", "offer step", "slot", "advice slot"]);
const HOST_HEADER_BYTES = 5;

/**
 * Makes a guest's payload.
 * @param {(typeof GUEST_KINDS)[number]} kind
 * @param {object | null} message null for an empty slot
 */
export function guestPayload(kind, message) {
  const json = concat(JSON.stringify(message));
  const padding = (GUEST_BLOCK - (json.length % GUEST_BLOCK)) % GUEST_BLOCK;
  return concat([GUEST_KINDS.indexOf(kind)], json, " ".repeat(padding));
}

/**
 * Reads a guest's payload, and throws if it is malformed.
 * @param {Bytes} payload
 * @returns {{kind: (typeof GUEST_KINDS)[number], message: Record<string, any> | null}}
 */
export function readGuestPayload(payload) {
  return { kind: GUEST_KINDS[payload[0]] ?? "message", message: JSON.parse(toText(payload.slice(1))) };
}

/**
 * Makes a host's payload.
 * @param {(typeof HOST_KINDS)[number]} kind
 * @param {Bytes} bytes the next part of a stream of replies
 * @param {number} size to pad that to
 * @param {number} offerLeftMs is sent outside the stream, so that a guest's slots begin on time however long that is
 */
export function hostPayload(kind, bytes, size, offerLeftMs = 0) {
  const payload = concat(new Uint8Array(HOST_HEADER_BYTES), bytes, new Uint8Array(size - bytes.length));
  const header = new DataView(payload.buffer);
  header.setUint8(0, HOST_KINDS.indexOf(kind));
  header.setUint16(1, bytes.length);
  header.setUint16(3, Math.round(offerLeftMs / 100));
  return payload;
}

/**
 * Reads a host's payload, and throws if it is too short.
 * @param {Bytes} payload
 */
export function readHostPayload(payload) {
  const header = new DataView(payload.buffer);
  const bytes = payload.slice(HOST_HEADER_BYTES, HOST_HEADER_BYTES + header.getUint16(1));
  return { kind: HOST_KINDS[header.getUint8(0)], bytes, offerLeftMs: 100 * header.getUint16(3) };
}
