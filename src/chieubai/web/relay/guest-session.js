// Passes messages between one guest's connection and the table, in the host's page.

import { admitGuest } from "../phone/python-client.js";
import { toBase64 } from "./bytes.js";
import { GOODBYE, readGuestPayload, SLOT_EVERY_MS } from "./payloads.js";
import { RateLimit } from "./rate-limit.js";
import { ReplySender } from "./reply-sender.js";
import { SealedChannel } from "./sealed-channel.js";
import { since } from "./timing.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */

/** A guest whose slots stop for this long is disconnected. The table then holds the offer until they are back. */
const SLOT_OVERDUE_MS = 3 * SLOT_EVERY_MS;
const CLOSING_MS = 8000;
const GUEST_KEY = /^[\w-]{43}$/;
const MAX_NAME_LENGTH = 1000;
/** Messages that the table saves, answers at length, or passes on to everyone. */
const COSTLY_TYPES = ["say", "chat", "invite", "scores", "block", "seat", "remove"];

// These are counted by guest, so that reconnecting refills nothing. Newcomers are counted by invitation.
const messageLimit = new RateLimit(20, 100);
const costlyLimit = new RateLimit(1, 30);
const newcomerLimit = new RateLimit(0.1, 40);

/** The host's side of one connection. The guest's first message says who they are, and the rest go to the table. */
export class GuestSession {
  /** @type {import("../phone/worker-channels.js").Channel | null} */
  #table = null;
  #closedAt = 0;
  #saidGoodbye = false;
  #guestKey = "";
  #lastSlotAt = 0;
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
    this.#replies = new ReplySender(
      (payload) => this.#channel.send(payload),
      () => this.close(),
    );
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
    const { offerOpenedAt } = this.#replies;
    const slotOverdue = offerOpenedAt && since(Math.max(offerOpenedAt, this.#lastSlotAt)) > SLOT_OVERDUE_MS;
    if (this.#channel.dead || slotOverdue) this.close();
    else if (!this.pending) this.#channel.check();
  }

  /** Disconnects the guest from the table, and tells their page. It will connect again. */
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
    const read = (!this.#table || messageLimit.allows(this.#guestKey)) && parsed(payload);
    if (!read) return void this.close(); // a goodbye, junk or a flood
    const { kind, message } = read;
    if (!this.#table) return this.#admit(message ?? {});
    if (kind === "message") return void (message && this.#toTable(message));
    this.#lastSlotAt = Date.now();
    this.#replies.answerSlot();
    // The refusal of a late answer would show that this guest had one.
    if (message && this.#replies.isForOpenOffer(message)) this.#toTable(message);
    if (kind === "last slot") this.#toTable({ type: "caught_up" });
  }

  /** @param {Record<string, any>} message */
  #toTable(message) {
    if (COSTLY_TYPES.includes(message.type) && !costlyLimit.allows(this.#guestKey)) this.#refuseAsTooFast();
    else this.#table?.send(JSON.stringify(message));
  }

  #refuseAsTooFast() {
    this.#replies.add([{ type: "refused", code: "too_fast", message: "too many messages", details: {} }]);
  }

  /** @param {Record<string, unknown>} greeting it has a name only the first time */
  #admit({ key, name }) {
    if (typeof key !== "string" || !GUEST_KEY.test(key) || typeof name !== "string") return void this.close();
    if (name && !newcomerLimit.allows(this.#code)) {
      this.#refuseAsTooFast();
      return void this.close();
    }
    this.#guestKey = key;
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
