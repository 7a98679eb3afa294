// Pads payloads to fixed sizes, so that those who watch a broker can't tell who could claim an offer.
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
export const HOST_SLOT = 128;
/** An empty payload, in either direction, closes the connection. */
export const GOODBYE = new Uint8Array();

const [NO_OFFER, SAME_OFFER] = [0xffff, 0xfffe];

/**
 * Makes a guest's payload.
 * @param {object | null} message null for an empty slot
 * @param {boolean} slot
 */
export function guestPayload(message, slot) {
  const json = concat(JSON.stringify(message));
  const padding = (GUEST_BLOCK - (json.length % GUEST_BLOCK)) % GUEST_BLOCK;
  return concat([Number(slot)], json, " ".repeat(padding));
}

/**
 * Reads a guest's payload, and throws if it is malformed.
 * @param {Bytes} payload
 * @returns {{slot: boolean, message: Record<string, any> | null}}
 */
export function readGuestPayload(payload) {
  return { slot: payload[0] === 1, message: JSON.parse(toText(payload.slice(1))) };
}

/**
 * @typedef {number | "none" | "same"} OfferNews The milliseconds left in the open offer, if it is new or has changed.
 * It travels outside the stream of replies, so that a guest's slots begin on time however long those are.
 */

/**
 * Makes a host's payload.
 * @param {Bytes} bytes the next part of the stream of replies
 * @param {number} size to pad that to
 * @param {OfferNews} offer
 */
export function hostPayload(bytes, size, offer) {
  const payload = concat(new Uint8Array(4), bytes, new Uint8Array(size - bytes.length));
  const header = new DataView(payload.buffer);
  header.setUint16(0, bytes.length);
  header.setUint16(2, offer === "none" ? NO_OFFER : offer === "same" ? SAME_OFFER : Math.round(offer / 100));
  return payload;
}

/**
 * Reads a host's payload, and throws if it is too short.
 * @param {Bytes} payload
 * @returns {{bytes: Bytes, offer: OfferNews}}
 */
export function readHostPayload(payload) {
  const header = new DataView(payload.buffer);
  const [bytes, tenths] = [payload.slice(4, 4 + header.getUint16(0)), header.getUint16(2)];
  return { bytes, offer: tenths === NO_OFFER ? "none" : tenths === SAME_OFFER ? "same" : tenths * 100 };
}
