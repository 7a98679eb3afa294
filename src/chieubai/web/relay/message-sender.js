// Decides when a guest's page sends each message. In an offer, answers wait for the next slot: `payloads.js` says why.

import { guestPayload, SLOT_EVERY_MS } from "./payloads.js";

/** @typedef {import("../shared/protocol.js").Message} Message */

/** The messages that could show that a seat can claim. A slot holds one, so the most urgent comes first. */
const SECRET_TYPES = ["move", "count", "wait", "hint", "check"];
/** A change of an offer's deadline by less than this is only the relay's delay, and moves no slot. */
const JITTER_MS = 700;

/** Sends one connection's messages, and its slots while an offer is open. */
export class MessageSender {
  /** @type {Map<string, Message>} messages that are waiting for a slot, by type */
  #held = new Map();
  /** When the open offer's clock runs out, or 0 while none is open. */
  #deadline = 0;
  #timer = 0;
  #send;

  /** @param {(payload: import("./bytes.js").Bytes) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Message} message */
  add(message) {
    if (this.#deadline && SECRET_TYPES.includes(message.type)) this.#held.set(message.type, message);
    else this.#send(guestPayload("message", message));
  }

  /**
   * Starts the slots, or moves them if the offer has been lengthened. One leaves just as its clock runs out.
   * @param {number} leftMs
   */
  followOffer(leftMs) {
    const deadline = performance.now() + leftMs;
    if (this.#deadline && (!leftMs || Math.abs(deadline - this.#deadline) < JITTER_MS)) return;
    this.#deadline = deadline;
    clearTimeout(this.#timer);
    this.#scheduleSlot(Math.max(0, Math.ceil(leftMs / SLOT_EVERY_MS) - 1));
  }

  /** Stops the slots, since no offer is open. */
  stopSlots() {
    clearTimeout(this.#timer);
    this.#deadline = 0;
  }

  /** Drops the messages that are waiting, since the table has moved on. */
  dropHeld() {
    this.#held.clear();
  }

  /** @param {number} slotsLeft how many will follow this one before the deadline; negative once that has passed */
  #scheduleSlot(slotsLeft) {
    const wait = slotsLeft < 0 ? SLOT_EVERY_MS : this.#deadline - slotsLeft * SLOT_EVERY_MS - performance.now();
    this.#timer = setTimeout(() => {
      const type = SECRET_TYPES.find((it) => this.#held.has(it)) ?? "";
      this.#send(guestPayload(slotsLeft > 0 ? "slot" : "last slot", this.#held.get(type) ?? null));
      if (type === "move") this.#held.clear();
      else this.#held.delete(type);
      this.#scheduleSlot(slotsLeft - 1);
    }, wait);
  }
}
