// Decides when a guest's page sends each message. In an offer, answers wait for the next slot: `padding.js` says why.

import { guestPayload, SLOT_EVERY_MS } from "./padding.js";

/** @typedef {import("../shared/protocol.js").Message} Message */

/** The messages that could show that a seat can claim. A slot holds one, so the most urgent comes first. */
const SECRET_TYPES = ["move", "count", "wait", "hint", "check"];

/** Sends one connection's messages, and its slots while an offer is open. */
export class MessageSender {
  /** @type {Map<string, Message>} messages that are waiting for a slot, by type */
  #held = new Map();
  #timer = 0;
  #send;

  /** @param {(payload: import("./bytes.js").Bytes) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Message} message */
  add(message) {
    if (this.#timer && SECRET_TYPES.includes(message.type)) this.#held.set(message.type, message);
    else this.#send(guestPayload(message, false));
  }

  /**
   * Starts, moves or stops the slots. They are timed so that one leaves just as the offer's clock runs out.
   * @param {import("./padding.js").OfferNews} offer
   */
  followOffer(offer) {
    if (offer === "same") return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (offer !== "none") this.#sendSlotIn(offer % SLOT_EVERY_MS || SLOT_EVERY_MS);
  }

  /** Drops the messages that are waiting, since the table has moved on. */
  dropHeld() {
    this.#held.clear();
  }

  /** @param {number} ms */
  #sendSlotIn(ms) {
    this.#timer = setTimeout(() => {
      const type = SECRET_TYPES.find((it) => this.#held.has(it)) ?? "";
      this.#send(guestPayload(this.#held.get(type) ?? null, true));
      if (type === "move") this.#held.clear();
      else this.#held.delete(type);
      this.#sendSlotIn(SLOT_EVERY_MS);
    }, ms);
  }
}
