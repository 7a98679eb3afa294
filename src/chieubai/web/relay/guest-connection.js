// Connects a guest's page to the table on the host's phone. It knocks until the host answers, and again after any break.

import { queueGuestDeal } from "../phone/guest-deals.js";
import { catchUpWithSite } from "../phone/updates.js";
import { GAMES, VERSION } from "../shared/app-config.js";
import { say } from "../shared/i18n.js";
import { onLeave } from "../shared/screen-lifetime.js";
import { anyBrokerUp, publish, reconnectBrokers, subscribe } from "./brokers.js";
import { fromBase64 } from "./bytes.js";
import { beginHandshake, KIND, SECRET_BYTES, topicOf } from "./handshake.js";
import { invitationReply } from "./invitation-reply.js";
import { JoinedTable } from "./known-tables.js";
import { MessageSender } from "./message-sender.js";
import { GOODBYE, guestPayload, readHostPayload } from "./padding.js";
import { ReplyReader } from "./reply-stream.js";
import { SealedChannel } from "./sealed-channel.js";
import { checkRegularly, RateLimit, since } from "./timing.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {import("../table/types.js").Reply} Reply */
/**
 * @typedef {object} Attempt One hello, and the connection that comes of it.
 * @property {Awaited<ReturnType<typeof beginHandshake>>} handshake
 * @property {() => void} stopListening
 * @property {number} begunAt
 * @property {{channel: SealedChannel, messages: MessageSender}} [link] once the host has answered
 */

const KNOCK_MS = 1000;
/** The host answers each hello for only a few seconds, so a new one is made this often. */
const NEW_HELLO_MS = 7000;
/** After this long, a page knocks only once with each hello. */
const EAGER_MS = 10 * 60_000;
/** How long a page waits, before it says who or what it is waiting for. */
const PATIENCE_MS = 3000;
const MAX_MESSAGE_BYTES = 8192;

/** A guest's transport. */
export class GuestConnection {
  /** @type {Attempt | null} */
  #attempt = null;
  #closed = false;
  #knockedAt = 0;
  #waitingSince = Date.now();
  #otherVersion = false;
  /** The key of the phrase that the page was last given for the wait. */
  #told = "";
  /** @type {import("../shared/protocol.js").RoomState | null} null until the table has let this connection in */
  #room = null;
  #moment = "";
  #welcomeLimit = new RateLimit(10, 20);
  #invitation;
  #table;
  #receive;
  #lost;
  #stopChecking;

  /**
   * @param {import("./invitation-link.js").LinkedInvitation} invitation
   * @param {(reply: Reply) => void} receive
   * @param {import("../shared/backend.js").OnLost} lost
   */
  constructor(invitation, receive, lost) {
    this.#invitation = invitation;
    this.#table = new JoinedTable(invitation.fingerprint);
    this.#receive = receive;
    this.#lost = lost;
    this.#stopChecking = checkRegularly((woke) => this.#check(woke));
    onLeave(() => this.close());
    this.#begin();
  }

  /** @type {import("../table/types.js").Send} */
  send(message) {
    if (guestPayload(message, false).length > MAX_MESSAGE_BYTES)
      this.#receive({ type: "refused", code: "too_large", message: "", details: {} });
    else if (this.#room) this.#attempt?.link?.messages.add(message);
  }

  close() {
    this.#closed = true;
    this.#stopChecking();
    this.#end();
  }

  #end() {
    this.#attempt?.link?.messages.followOffer("none");
    this.#attempt?.link?.channel.send(GOODBYE);
    this.#attempt?.stopListening();
    this.#attempt = this.#room = null;
  }

  /** Ends any connection, and makes a new hello. */
  async #begin(knockNow = true) {
    if (this.#room) {
      this.#waitingSince = Date.now();
      this.#tell("relay.reconnecting");
    }
    this.#end();
    const handshake = await beginHandshake(this.#invitation, VERSION);
    if (this.#closed) return;
    const listener = (/** @type {Bytes} */ packet, /** @type {string} */ broker) => {
      if (attempt.link) attempt.link.channel.receive(packet, broker);
      else if (packet[0] === KIND.welcome && this.#welcomeLimit.allows(broker)) this.#welcomed(attempt, packet);
    };
    /** @type {Attempt} */
    const attempt = {
      handshake,
      begunAt: Date.now(),
      stopListening: subscribe(topicOf(handshake.connection), listener),
    };
    this.#attempt = attempt;
    this.#knockedAt = knockNow ? 0 : Date.now();
    this.#check(false);
  }

  /** @param {boolean} woke */
  #check(woke) {
    if (woke) reconnectBrokers();
    if (!this.#room && since(this.#waitingSince) > PATIENCE_MS) this.#tell(this.#reasonForWait());
    const attempt = this.#attempt;
    if (!attempt) return;
    if (attempt.link ? attempt.link.channel.dead : since(attempt.begunAt) > NEW_HELLO_MS) return void this.#begin();
    if (attempt.link) return attempt.link.channel.check();
    const interval = since(this.#waitingSince) < EAGER_MS ? KNOCK_MS : NEW_HELLO_MS;
    if (!anyBrokerUp() || since(this.#knockedAt) < interval) return;
    this.#knockedAt = Date.now();
    this.#toHost(attempt.handshake.hello);
  }

  #reasonForWait() {
    if (!anyBrokerUp()) return "relay.none";
    return this.#otherVersion && this.#attempt && !this.#attempt.link ? "relay.updating" : "relay.waiting";
  }

  /** @param {string} key */
  #tell(key) {
    if (key === this.#told) return;
    this.#told = key;
    this.#lost(() => say(key, { name: this.#invitation.host || say("relay.the_host") }));
  }

  /** @param {Bytes} packet */
  #toHost(packet) {
    publish(topicOf(this.#invitation.fingerprint), packet);
  }

  /**
   * @param {Attempt} attempt
   * @param {Bytes} packet
   */
  async #welcomed(attempt, packet) {
    const agreement = await attempt.handshake.accept(packet).catch(() => null);
    if (!agreement || attempt.link || attempt !== this.#attempt) return;
    this.#otherVersion = agreement.version !== VERSION;
    if (this.#otherVersion) return catchUpWithSite();
    const reader = new ReplyReader();
    let reading = Promise.resolve();
    const deliver = (/** @type {Bytes} */ payload) => {
      reading = reading.then(() => this.#fromHost(attempt, reader, payload)).catch(reportError);
    };
    const channel = new SealedChannel("guest", agreement, (sealed) => this.#toHost(sealed), deliver);
    attempt.link = { channel, messages: new MessageSender((payload) => channel.send(payload)) };
    channel.send(guestPayload(this.#table.greeting(), false));
  }

  /**
   * @param {Attempt} attempt
   * @param {ReplyReader} reader
   * @param {Bytes} payload
   */
  async #fromHost(attempt, reader, payload) {
    const read = await readReplies(reader, payload).catch(() => null);
    if (attempt !== this.#attempt) return;
    // A goodbye, or junk. If the table never let this connection in, knocking again at once would be a busy loop.
    if (!read) return this.#begin(Boolean(this.#room));
    attempt.link?.messages.followOffer(read.offer);
    for (const reply of read.replies) if (!this.#closed) this.#handle(reply);
  }

  /** @param {any} reply */
  #handle(reply) {
    if (reply.type === "invitation") return this.#renewInvitation(reply.secret);
    if (reply.type === "company") this.#enter(reply);
    if (reply.type === "refused") this.#table.noteRefusal(reply.code);
    if (reply.type === "state") {
      if (this.#moment !== `${reply.deal} ${reply.turn}`) this.#attempt?.link?.messages.dropHeld();
      this.#moment = `${reply.deal} ${reply.turn}`;
      if (reply.token && reply.seat >= 0) queueGuestDeal(reply.token, reply.seat);
    }
    this.#receive(reply);
  }

  /** @param {import("../shared/protocol.js").RoomState} room */
  #enter(room) {
    const arriving = !this.#room;
    [this.#room, this.#told] = [room, ""];
    this.#table.noteRoom(room, this.#invitation);
    if (arriving) this.send({ type: "invite" }); // the link that this guest has may have been renewed
  }

  /** @param {string} spelled the table's current secret */
  #renewInvitation(spelled) {
    const secret = fromBase64(spelled);
    if (!this.#room || secret.length !== SECRET_BYTES) return;
    this.#invitation = { ...this.#invitation, secret };
    this.#table.noteRoom(this.#room, this.#invitation);
    this.#receive(invitationReply(this.#invitation, this.#room));
  }
}

/**
 * Reads one of the host's payloads. It throws for a goodbye, for junk, and for a reply that names an unknown game.
 * @param {ReplyReader} reader
 * @param {Bytes} payload
 */
async function readReplies(reader, payload) {
  const { bytes, offer } = readHostPayload(payload);
  const replies = await reader.read(bytes);
  // A game's name becomes part of addresses, so the host may name only ours.
  const named = replies.flatMap((it) => (it.type === "company" ? [it.game, it.settings.game] : []));
  if (!named.every((game) => GAMES.some(({ name }) => name === game)))
    throw new Error("The host named an unknown game");
  return { replies, offer };
}
