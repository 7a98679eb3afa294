// Decides when the host sends a guest each reply, and in a payload of what size. `padding.js` says why.

import { isOffer } from "../table/offer.js";
import { HOST_BLOCK, HOST_SLOT, hostPayload } from "./padding.js";
import { ReplyWriter } from "./reply-stream.js";
import { since } from "./timing.js";

/** @typedef {import("./reply-stream.js").Json} Json */

/** A guest's first state has the whole deal in it, and is padded to at least this many blocks. */
const FIRST_STATE_BLOCKS = 4;
const MAX_BLOCKS = 32;

/** Sends one guest's replies. In an offer, those that only a claimant would get wait for that guest's next slot. */
export class ReplySender {
  #writer = new ReplyWriter();
  /** @type {Json[]} replies that are waiting for a slot */
  #held = [];
  /** @type {{deal: number, turn: number} | null} that of the latest state */
  #moment = null;
  /** @type {{endsAt: number, toldAt: number} | null} the offer that is open to this guest's seat */
  #offer = null;
  /** Compressing takes time, so each send waits for the one before. */
  #sending = Promise.resolve();
  #send;

  /** @param {(payload: import("./bytes.js").Bytes) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** The milliseconds for which the guest should have been sending slots. It is 0 while no offer is open. */
  get slotsDueFor() {
    return this.#offer ? since(this.#offer.toldAt) : 0;
  }

  /**
   * Returns whether a message is about the offer that is open now.
   * @param {Json} message
   */
  isForOpenOffer(message) {
    return Boolean(this.#offer) && this.#isCurrent(message);
  }

  /**
   * Takes the replies that the table gave in one step.
   * @param {Json[]} replies
   */
  add(replies) {
    const hadState = Boolean(this.#moment);
    let anyPublic = false;
    for (const reply of replies) {
      if (["hints", "checked"].includes(reply.type) && !this.#isCurrent(reply)) continue;
      anyPublic ||= !(this.#offer && this.#dependsOnHand(reply));
      this.#follow(reply);
      this.#held.push(reply);
    }
    if (!anyPublic) return;
    const firstState = !hadState && Boolean(this.#moment);
    if (this.#offer) this.#offer.toldAt = Date.now();
    if (this.#offer && !firstState) this.#flush(() => this.#sendSome(HOST_BLOCK));
    else this.#flush(() => this.#sendAll(firstState ? FIRST_STATE_BLOCKS : 1));
  }

  /** Answers one of the guest's slots. */
  fillSlot() {
    if (this.#offer) this.#flush(() => this.#send(hostPayload(this.#writer.take(HOST_SLOT), HOST_SLOT, "same")));
  }

  /**
   * Sends all that is left, such as the reason for closing, and then a last payload.
   * @param {import("./bytes.js").Bytes} last
   */
  finish(last) {
    this.#offer = null;
    return this.#flush(() => {
      if (this.#writer.length) this.#sendAll(1);
      this.#send(last);
    });
  }

  /** @param {Json} reply */
  #dependsOnHand(reply) {
    return ["hints", "checked", "refused"].includes(reply.type) || (reply.type === "state" && this.#isCurrent(reply));
  }

  /** @param {Json} message */
  #isCurrent({ deal, turn }) {
    return deal === this.#moment?.deal && turn === this.#moment?.turn;
  }

  /**
   * Keeps track of whether an offer is open, and until when.
   * @param {Json} reply
   */
  #follow(reply) {
    if (reply.type === "clock" && this.#offer) this.#offer.endsAt = Date.now() + 1000 * reply.seconds;
    if (reply.type !== "state" || this.#isCurrent(reply)) return;
    // Answers that the last offer had no slot for are of no use now, and could make this payload longer.
    if (this.#offer) this.#held = this.#held.filter(({ type }) => !["hints", "checked", "refused"].includes(type));
    this.#moment = { deal: reply.deal, turn: reply.turn };
    this.#offer = isOffer(reply) && reply.seat >= 0 ? { endsAt: Date.now(), toldAt: Date.now() } : null;
  }

  /** @param {() => void} send is called once the held replies are in the stream */
  #flush(send) {
    const replies = this.#held.splice(0);
    this.#sending = this.#sending.then(() => this.#writer.write(replies)).then(send);
    return this.#sending;
  }

  /** @param {number} leastBlocks */
  #sendAll(leastBlocks) {
    do {
      const blocks = Math.max(leastBlocks, Math.ceil(this.#writer.length / HOST_BLOCK));
      this.#sendSome(HOST_BLOCK * Math.min(blocks, MAX_BLOCKS));
    } while (this.#writer.length);
  }

  /** @param {number} size */
  #sendSome(size) {
    const offer = this.#offer ? Math.max(0, this.#offer.endsAt - Date.now()) : "none";
    this.#send(hostPayload(this.#writer.take(size), size, offer));
  }
}
