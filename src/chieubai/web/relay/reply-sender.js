// Decides when the host sends a guest each reply, and in a payload of what size. `payloads.js` says why.

import { isOffer } from "../table/offer.js";
import { HOST_BLOCK, HOST_SLOT, hostPayload } from "./payloads.js";
import { ReplyWriter } from "./reply-stream.js";

/** @typedef {import("./reply-stream.js").Json} Json */
/**
 * @typedef {object} Offer
 * @property {number} openedAt
 * @property {number} endsAt
 * @property {Json[]} advice hints and refusals that are waiting for a slot
 * @property {ReplyWriter} adviceStream what it hasn't sent is dropped with the offer, and so lengthens no later payload
 */

/** A guest's first state has the whole deal in it, and is padded to at least this many blocks. */
const FIRST_STATE_BLOCKS = 4;
const MAX_BLOCKS = 32;
/** A slot is filled after the first of these, by when the table has replied, and is sent after the second. */
const [FILL_SLOT_MS, SEND_SLOT_MS] = [150, 200];
const ADVICE_TYPES = ["hints", "checked", "refused"];

const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends one guest's replies. In an offer, those that only a claimant would get wait for that guest's next slot. */
export class ReplySender {
  #stream = new ReplyWriter();
  /** @type {Json[]} replies that have yet to go into the main stream */
  #held = [];
  /** @type {Json | null} */
  #latestState = null;
  /** @type {Offer | null} the one that is open to this guest's seat */
  #offer = null;
  /** Compressing takes time, so each send waits for the one before. */
  #sending = Promise.resolve();
  #send;
  #onFault;

  /**
   * @param {(payload: import("./bytes.js").Bytes) => void} send
   * @param {() => void} onFault is called if a reply couldn't be sent, which leaves the stream unusable
   */
  constructor(send, onFault) {
    this.#send = send;
    this.#onFault = onFault;
  }

  /** When the open offer was opened, or undefined if none is open. */
  get offerOpenedAt() {
    return this.#offer?.openedAt;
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
    const hadState = Boolean(this.#latestState);
    let anyPublic = false;
    for (const reply of replies) {
      if (["hints", "checked"].includes(reply.type) && !this.#isCurrent(reply)) continue;
      if (this.#offer && ADVICE_TYPES.includes(reply.type)) this.#offer.advice.push(reply);
      else {
        anyPublic ||= !(reply.type === "state" && this.isForOpenOffer(reply));
        this.#followOffer(reply);
        this.#held.push(reply);
      }
    }
    if (!anyPublic) return;
    const [offer, isFirstState] = [this.#offer, !hadState && Boolean(this.#latestState)];
    if (offer && !isFirstState) this.#afterWriting(() => this.#sendStep(HOST_BLOCK, offer));
    else this.#afterWriting(() => this.#sendAll(isFirstState ? FIRST_STATE_BLOCKS : 1, offer));
  }

  /** Answers one of the guest's slots, after a time that doesn't depend on what is in either. */
  async answerSlot() {
    const [offer, timeToSend] = [this.#offer, sleep(SEND_SLOT_MS)];
    await sleep(FILL_SLOT_MS);
    if (!offer || offer !== this.#offer) return;
    this.#afterWriting(async () => {
      await Promise.all([offer.adviceStream.write(offer.advice.splice(0)), timeToSend]);
      if (this.#stream.length) this.#send(hostPayload("slot", this.#stream.take(HOST_SLOT), HOST_SLOT));
      else this.#send(hostPayload("advice slot", offer.adviceStream.take(HOST_SLOT), HOST_SLOT));
    });
  }

  /**
   * Sends all that is left, such as the reason for closing, and then a last payload.
   * @param {import("./bytes.js").Bytes} last
   */
  finish(last) {
    this.#held.push(...(this.#offer?.advice.filter(({ type }) => type === "refused") ?? []));
    this.#offer = null;
    return this.#afterWriting(() => {
      this.#sendAll(1, null);
      this.#send(last);
    });
  }

  /** @param {Json} message */
  #isCurrent({ deal, turn }) {
    return deal === this.#latestState?.deal && turn === this.#latestState?.turn;
  }

  /**
   * Keeps track of whether an offer is open, and until when.
   * @param {Json} reply
   */
  #followOffer(reply) {
    const now = Date.now();
    if (reply.type === "clock" && this.#offer) this.#offer.endsAt = now + 1000 * reply.seconds;
    if (reply.type !== "state" || this.#isCurrent(reply)) return;
    this.#latestState = reply;
    const opens = isOffer(reply) && reply.seat >= 0;
    this.#offer = opens ? { openedAt: now, endsAt: now, advice: [], adviceStream: new ReplyWriter() } : null;
  }

  /** @param {() => void | Promise<void>} send is called once the held replies are in the main stream */
  #afterWriting(send) {
    const replies = this.#held.splice(0);
    this.#sending = this.#sending
      .then(() => this.#stream.write(replies))
      .then(send)
      .catch(this.#onFault);
    return this.#sending;
  }

  /**
   * @param {number} leastBlocks
   * @param {Offer | null} offer
   */
  #sendAll(leastBlocks, offer) {
    do {
      const blocks = Math.max(leastBlocks, Math.ceil(this.#stream.length / HOST_BLOCK));
      this.#sendStep(HOST_BLOCK * Math.min(blocks, MAX_BLOCKS), offer);
    } while (this.#stream.length);
  }

  /**
   * @param {number} size
   * @param {Offer | null} offer
   */
  #sendStep(size, offer) {
    const leftMs = offer ? Math.max(0, offer.endsAt - Date.now()) : 0;
    this.#send(hostPayload(offer ? "offer step" : "step", this.#stream.take(size), size, leftMs));
  }
}
