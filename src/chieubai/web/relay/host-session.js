// Passes messages between a guest's page and the host, over one connection. It checks what the host sends.

import { GAMES } from "../shared/app-config.js";
import { isOffer } from "../table/offer.js";
import { MessageSender } from "./message-sender.js";
import { GOODBYE, guestPayload, readHostPayload } from "./payloads.js";
import { ReplyReader } from "./reply-stream.js";
import { SealedChannel } from "./sealed-channel.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {import("./reply-stream.js").Json} Json */

/** The guest's side of one connection. `guest-session.js` is the host's. */
export class HostSession {
  #stream = new ReplyReader();
  #adviceStream = new ReplyReader();
  /** Decompressing takes time, so each payload waits for the one before. */
  #reading = Promise.resolve();
  /** @type {Json | null} */
  #latestState = null;
  #clockTimer = 0;
  #closed = false;
  #messages;
  #receive;
  #onEnded;

  /**
   * @param {import("./handshake.js").Agreement} agreement
   * @param {object} greeting who the guest is
   * @param {(packet: Bytes) => void} publish
   * @param {(reply: Json) => void} receive
   * @param {() => void} onEnded is called if the host says goodbye, or sends junk
   */
  constructor(agreement, greeting, publish, receive, onEnded) {
    this.channel = new SealedChannel("guest", agreement, publish, (payload) => {
      this.#reading = this.#reading.then(() => this.#read(payload)).catch(reportError);
    });
    this.#messages = new MessageSender((payload) => this.channel.send(payload));
    this.#receive = receive;
    this.#onEnded = onEnded;
    this.channel.send(guestPayload("message", greeting));
  }

  /** @param {import("../shared/protocol.js").Message} message */
  send(message) {
    this.#messages.add(message);
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#clockTimer);
    this.#messages.stopSlots();
    this.channel.send(GOODBYE);
  }

  /** @param {Bytes} payload */
  async #read(payload) {
    const read = await this.#decode(payload).catch(() => null);
    if (this.#closed) return;
    if (!read) return this.#onEnded();
    if (read.kind === "step") this.#messages.stopSlots();
    if (read.kind === "offer step") this.#messages.followOffer(read.offerLeftMs);
    for (const reply of read.replies) {
      if (this.#closed) return;
      this.#followTurn(reply);
      this.#receive(reply);
    }
  }

  /**
   * Reads a payload. It throws for a goodbye, for junk, and for a reply that names an unknown game.
   * @param {Bytes} payload
   */
  async #decode(payload) {
    const { kind, bytes, offerLeftMs } = readHostPayload(payload);
    const replies = await (kind === "advice slot" ? this.#adviceStream : this.#stream).read(bytes);
    // A game's name becomes part of addresses, so the host may name only ours.
    const named = replies.flatMap((it) => (it.type === "company" ? [it.game, it.settings.game] : []));
    if (!named.every((game) => GAMES.some(({ name }) => name === game))) throw new Error("An unknown game");
    return { kind, offerLeftMs, replies };
  }

  /**
   * Forgets what belonged to the last turn, and tells the table when this guest's turn clock has run out.
   * @param {Json} reply
   */
  #followTurn(reply) {
    const before = this.#latestState;
    if (reply.type === "state") this.#latestState = reply;
    if (reply.type === "state" && (reply.deal !== before?.deal || reply.turn !== before?.turn)) {
      clearTimeout(this.#clockTimer);
      this.#messages.dropHeld();
      this.#adviceStream = new ReplyReader();
    }
    if (reply.type !== "clock" || !before?.due || isOffer(before)) return;
    clearTimeout(this.#clockTimer);
    this.#clockTimer = setTimeout(() => this.send({ type: "caught_up" }), 1000 * reply.seconds);
  }
}
