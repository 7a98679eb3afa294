// Passes messages between one guest's connection and the table, in the host's page.

import { admitGuest } from "../phone/python-client.js";
import { toBase64 } from "./bytes.js";
import { GOODBYE, readGuestPayload, SLOT_EVERY_MS } from "./padding.js";
import { ReplySender } from "./reply-sender.js";
import { SealedChannel } from "./sealed-channel.js";
import { RateLimit, since } from "./timing.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */

/** A slot is answered after this long, so that the answer has the table's reply in it and its time shows nothing. */
const SLOT_ANSWER_MS = 200;
/** A guest who is silent for this long in an offer is disconnected. The table then holds the offer for them. */
const SILENT_IN_OFFER_MS = 2 * SLOT_EVERY_MS + 500;
const CLOSING_MS = 8000;
const GUEST_KEY = /^[\w-]{43}$/;
const MAX_NAME_LENGTH = 1000;
/** Messages that the table answers at length, or passes on to everyone. */
const COSTLY_TYPES = ["say", "chat", "invite", "scores", "block"];

/** The host's side of one connection. The guest's first message says who they are, and the rest go to the table. */
export class GuestSession {
  /** @type {import("../phone/worker-channels.js").Channel | null} */
  #table = null;
  #closedAt = 0;
  #saidGoodbye = false;
  #messageLimit = new RateLimit(20, 100);
  #costlyLimit = new RateLimit(1, 30);
  #channel;
  #replies;
  #code;
  #keys;

  /**
   * @param {import("./handshake.js").Agreement} agreement
   * @param {string} code that of the invitation which the guest has
   * @param {import("./handshake.js").HostKeys} keys
   * @param {(packet: Bytes) => void} publish
   */
  constructor(agreement, code, keys, publish) {
    this.#channel = new SealedChannel("host", agreement, publish, (payload) => this.#fromGuest(payload));
    this.#replies = new ReplySender((payload) => this.#channel.send(payload));
    this.#code = code;
    this.#keys = keys;
  }

  /** Whether the guest has yet to say who they are. */
  get pending() {
    return !this.#table && !this.#closedAt;
  }

  /** Whether it has closed, and has nothing left to send. */
  get finished() {
    const told = this.#saidGoodbye && this.#channel.flushed;
    return Boolean(this.#closedAt) && (told || this.#channel.dead || since(this.#closedAt) > CLOSING_MS);
  }

  /**
   * @param {Bytes} packet
   * @param {string} broker
   */
  receive(packet, broker) {
    this.#channel.receive(packet, broker);
  }

  /** Sends what is due, and closes if the guest has gone silent. */
  check() {
    const silentInOffer = Math.min(this.#channel.silentFor, this.#replies.slotsDueFor);
    if (this.#channel.dead || silentInOffer > SILENT_IN_OFFER_MS) this.close();
    else if (!this.pending) this.#channel.check();
  }

  /** Disconnects the guest from the table, and tells their page. It will knock again. */
  async close() {
    if (this.#closedAt) return;
    this.#closedAt = Date.now();
    this.#table?.send("");
    this.#table?.close();
    await this.#replies.finish(GOODBYE);
    this.#saidGoodbye = true;
  }

  /** @param {Bytes} payload */
  #fromGuest(payload) {
    if (this.#closedAt) return;
    const read = this.#messageLimit.allows() && parsed(payload);
    if (!read) return void this.close(); // a goodbye, junk or a flood
    const { slot, message } = read;
    if (slot) setTimeout(() => this.#replies.fillSlot(), SLOT_ANSWER_MS);
    // The refusal of a late answer would show that this guest had one.
    if (!message || (slot && !this.#replies.isForOpenOffer(message))) return;
    if (!this.#table) return this.#admit(message);
    if (COSTLY_TYPES.includes(message.type) && !this.#costlyLimit.allows())
      this.#replies.add([{ type: "refused", code: "too_fast", message: "too many messages", details: {} }]);
    else this.#table.send(JSON.stringify(message));
  }

  /** @param {Record<string, unknown>} greeting */
  #admit({ key, name }) {
    if (typeof key !== "string" || !GUEST_KEY.test(key) || typeof name !== "string") return void this.close();
    this.#table = admitGuest(this.#code, key, name.slice(0, MAX_NAME_LENGTH));
    this.#table.listen((texts) => this.#fromTable(texts));
  }

  /** @param {string[]} texts one step's replies, which end with "" if the table has closed the connection */
  #fromTable(texts) {
    const replies = texts.filter(Boolean).map((text) => JSON.parse(text));
    this.#replies.add(replies.filter(({ type }) => type !== "invitation"));
    for (const { type, code } of replies) if (type === "invitation") this.#sendInvitation(code);
    if (texts.includes("")) this.close();
  }

  /** @param {string} code */
  async #sendInvitation(code) {
    const secret = toBase64(await this.#keys.secretOf(code));
    if (!this.#closedAt) this.#replies.add([{ type: "invitation", secret }]);
  }
}

/** @param {Bytes} payload */
function parsed(payload) {
  try {
    return readGuestPayload(payload);
  } catch {
    return null;
  }
}
