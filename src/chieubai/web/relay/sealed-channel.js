// Carries payloads between a guest and the host, encrypted, once each and in order. The brokers beneath it may drop,
// repeat, reorder or forge packets.

import { concat, readUint32, uint32 } from "./bytes.js";
import { ID_BYTES, KIND } from "./handshake.js";
import { RateLimit } from "./rate-limit.js";
import { since } from "./timing.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */

/** A packet's header is in the clear, and authenticated: its direction, its connection and a counter of packets. */
const HEADER_BYTES = 1 + ID_BYTES + 4;
/** Its sealed part begins with the payload's sequence number, or 0 for none, and the last one received in order. */
const SEQUENCES_BYTES = 8;
const TAG_BYTES = 16;
/** How far packets may be out of order, and how many payloads may be unacknowledged. */
const WINDOW = 256;
const ACKNOWLEDGE_MS = 1500;
const RESEND_MS = 3000;
const HEARTBEAT_MS = 3000;
const DEAD_MS = 8000;

/** One side of a connection. Its owner gives it packets, and calls `check` several times a second. */
export class SealedChannel {
  #counter = 0;
  #lastSequenceSent = 0;
  /** @type {Map<number, {payload: Bytes, sentAt: number}>} by sequence number */
  #unacknowledged = new Map();
  #sentAt = Date.now();

  #highestCounter = 0;
  /** @type {Set<number>} */
  #seenCounters = new Set();
  #lastSequenceDelivered = 0;
  /** @type {Map<number, Bytes>} payloads that came before an earlier one, by sequence number */
  #early = new Map();
  /** When the oldest payload that hasn't been acknowledged arrived, or 0. */
  #acknowledgementOwedAt = 0;
  #heardAt = Date.now();
  #packetLimit = new RateLimit(100, 300);

  #connection;
  #sending;
  #receiving;
  #publish;
  #deliver;

  /**
   * @param {"host" | "guest"} side
   * @param {import("./handshake.js").Agreement} agreement
   * @param {(packet: Bytes) => void} publish
   * @param {(payload: Bytes) => void} deliver
   */
  constructor(side, { connection, toHost, toGuest }, publish, deliver) {
    const directions = [
      { kind: KIND.toHost, key: toHost },
      { kind: KIND.toGuest, key: toGuest },
    ];
    [this.#sending, this.#receiving] = side === "guest" ? directions : directions.reverse();
    this.#connection = connection;
    this.#publish = publish;
    this.#deliver = deliver;
  }

  /** Whether the other side has gone silent, or has stopped acknowledging. */
  get dead() {
    return since(this.#heardAt) > DEAD_MS || this.#unacknowledged.size > WINDOW;
  }

  /** Whether all that was sent has arrived. */
  get flushed() {
    return !this.#unacknowledged.size;
  }

  /**
   * Sends a payload, again and again until it is acknowledged.
   * @param {Bytes} payload
   */
  send(payload) {
    this.#unacknowledged.set(++this.#lastSequenceSent, { payload, sentAt: Date.now() });
    this.#seal(this.#lastSequenceSent, payload);
  }

  /** Sends whatever is due: payloads that may have been lost, an acknowledgement, or a heartbeat. */
  check() {
    for (const [sequence, waiting] of this.#unacknowledged) {
      if (since(waiting.sentAt) < RESEND_MS) continue;
      waiting.sentAt = Date.now();
      this.#seal(sequence, waiting.payload);
    }
    const owed = this.#acknowledgementOwedAt && since(this.#acknowledgementOwedAt) >= ACKNOWLEDGE_MS;
    if (owed || since(this.#sentAt) >= HEARTBEAT_MS) this.#seal(0, new Uint8Array());
  }

  /**
   * Takes a packet from a broker. Repeats and floods are dropped before any decryption, and forgeries after it.
   * @param {Bytes} packet
   * @param {string} broker each has its own rate limit, so that a flood on one leaves the others working
   */
  async receive(packet, broker) {
    if (packet.length < HEADER_BYTES + SEQUENCES_BYTES + TAG_BYTES || packet[0] !== this.#receiving.kind) return;
    const [header, counter] = [packet.slice(0, HEADER_BYTES), readUint32(packet, HEADER_BYTES - 4)];
    if (!this.#isFresh(counter) || !this.#packetLimit.allows(broker)) return;
    const opened = await crypto.subtle
      .decrypt(cipherFor(header), this.#receiving.key, packet.slice(HEADER_BYTES))
      .catch(() => null);
    if (!opened || !this.#isFresh(counter)) return; // another broker's copy may have been opened meanwhile
    this.#noteCounter(counter);
    const plain = new Uint8Array(opened);
    const [sequence, acknowledged] = [readUint32(plain, 0), readUint32(plain, 4)];
    for (const sent of this.#unacknowledged.keys()) if (sent <= acknowledged) this.#unacknowledged.delete(sent);
    if (sequence) this.#take(sequence, plain.slice(SEQUENCES_BYTES));
  }

  /** @param {number} counter */
  #isFresh(counter) {
    return counter > this.#highestCounter - WINDOW && !this.#seenCounters.has(counter);
  }

  /** @param {number} counter of a packet that is genuine */
  #noteCounter(counter) {
    this.#seenCounters.add(counter);
    if (counter <= this.#highestCounter) return;
    [this.#highestCounter, this.#heardAt] = [counter, Date.now()];
    for (const seen of this.#seenCounters) if (seen <= counter - WINDOW) this.#seenCounters.delete(seen);
  }

  /**
   * @param {number} sequence
   * @param {Bytes} payload
   */
  #take(sequence, payload) {
    this.#acknowledgementOwedAt ||= Date.now();
    const ahead = sequence - this.#lastSequenceDelivered;
    if (ahead > 0 && ahead <= WINDOW) this.#early.set(sequence, payload);
    for (;;) {
      const next = this.#early.get(this.#lastSequenceDelivered + 1);
      if (!next) return;
      this.#early.delete(++this.#lastSequenceDelivered);
      this.#deliver(next);
    }
  }

  /**
   * @param {number} sequence
   * @param {Bytes} payload
   */
  async #seal(sequence, payload) {
    const header = concat([this.#sending.kind], this.#connection, uint32(++this.#counter));
    const plain = concat(uint32(sequence), uint32(this.#lastSequenceDelivered), payload);
    [this.#sentAt, this.#acknowledgementOwedAt] = [Date.now(), 0];
    const sealed = await crypto.subtle.encrypt(cipherFor(header), this.#sending.key, plain);
    this.#publish(concat(header, new Uint8Array(sealed)));
  }
}

/**
 * Returns AES-GCM's settings for a packet. The nonce is the connection and the counter, so no key meets one twice.
 * @param {Bytes} header
 */
function cipherFor(header) {
  return { name: "AES-GCM", iv: header.slice(1), additionalData: header };
}
