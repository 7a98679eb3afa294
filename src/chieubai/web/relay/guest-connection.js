// Connects a guest's page to the table on the host's phone. It repeats its hello until the host answers.

import { queueGuestDeal } from "../phone/guest-deals.js";
import { catchUpWithSite } from "../phone/updates.js";
import { VERSION } from "../shared/app-config.js";
import { say } from "../shared/i18n.js";
import { listen, onLeave } from "../shared/screen-lifetime.js";
import { anyBrokerUp, publish, reconnectBrokers, subscribe } from "./brokers.js";
import { fromBase64 } from "./bytes.js";
import { beginHandshake, KIND, SECRET_BYTES, topicOf } from "./handshake.js";
import { HostSession } from "./host-session.js";
import { invitationReply } from "./invitation-reply.js";
import { GuestSeat } from "./known-tables.js";
import { guestPayload } from "./payloads.js";
import { RateLimit } from "./rate-limit.js";
import { checkRegularly, since } from "./timing.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {import("../table/types.js").Reply} Reply */
/**
 * @typedef {object} Attempt One hello, and the connection that comes of it.
 * @property {Awaited<ReturnType<typeof beginHandshake>>} handshake
 * @property {() => void} stopListening
 * @property {number} begunAt
 * @property {HostSession} [session] once the host has answered
 */

/** To knock is to send the hello again. */
const KNOCK_MS = 1000;
/** The host forgets an unfinished handshake after a few seconds, so a new one is made this often. */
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
  #shownReason = "";
  /** @type {import("../shared/protocol.js").RoomState | null} null until the table has let this connection in */
  #room = null;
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
    this.#table = new GuestSeat(invitation.fingerprint);
    this.#receive = receive;
    this.#lost = lost;
    this.#stopChecking = checkRegularly((woke) => this.#check(woke));
    onLeave(() => this.close());
    listen(window, "pagehide", () => this.#attempt?.session && this.#begin()); // its goodbye may not get out in time
    this.#begin();
  }

  /** @type {import("../table/types.js").Send} */
  send(message) {
    if (guestPayload("message", message).length > MAX_MESSAGE_BYTES)
      this.#receive({ type: "refused", code: "too_large", message: "", details: {} });
    else if (this.#room) this.#attempt?.session?.send(message);
  }

  close() {
    this.#closed = true;
    this.#stopChecking();
    this.#end();
  }

  #end() {
    this.#attempt?.session?.close();
    this.#attempt?.stopListening();
    this.#attempt = this.#room = null;
  }

  /** Ends any connection, and makes a new hello. */
  async #begin(knockNow = true) {
    if (this.#room) {
      this.#waitingSince = Date.now();
      this.#showReason("relay.reconnecting");
    }
    this.#end();
    const handshake = await beginHandshake(this.#invitation, VERSION);
    if (this.#closed) return;
    const listener = (/** @type {Bytes} */ packet, /** @type {string} */ broker) => {
      if (attempt.session) attempt.session.channel.receive(packet, broker);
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
    if (!this.#room && since(this.#waitingSince) > PATIENCE_MS) this.#showReason(this.#reasonForWait());
    const attempt = this.#attempt;
    if (!attempt) return;
    if (attempt.session ? attempt.session.channel.dead : since(attempt.begunAt) > NEW_HELLO_MS)
      return void this.#begin();
    if (attempt.session) return attempt.session.channel.check();
    const interval = since(this.#waitingSince) < EAGER_MS ? KNOCK_MS : NEW_HELLO_MS;
    if (!anyBrokerUp() || since(this.#knockedAt) < interval) return;
    this.#knockedAt = Date.now();
    this.#toHost(attempt.handshake.hello);
  }

  #reasonForWait() {
    if (!anyBrokerUp()) return "relay.none";
    return this.#otherVersion && this.#attempt && !this.#attempt.session ? "relay.updating" : "relay.waiting";
  }

  /** @param {string} key */
  #showReason(key) {
    if (key === this.#shownReason) return;
    this.#shownReason = key;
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
    if (!agreement || attempt.session || attempt !== this.#attempt) return;
    this.#otherVersion = agreement.version !== VERSION;
    if (this.#otherVersion) return catchUpWithSite();
    // If the table never let a connection in, knocking again at once would be a busy loop.
    const onEnded = () => this.#begin(Boolean(this.#room));
    const [toHost, fromHost] = [this.#toHost.bind(this), this.#handle.bind(this)];
    attempt.session = new HostSession(agreement, this.#table.greeting(), toHost, fromHost, onEnded);
  }

  /** @param {any} reply */
  #handle(reply) {
    if (reply.type === "invitation") return this.#renewInvitation(reply.secret);
    if (reply.type === "company") this.#enter(reply);
    if (reply.type === "refused") this.#table.noteRefusal(reply.code);
    if (reply.type === "state" && reply.token && reply.seat >= 0) queueGuestDeal(reply.token, reply.seat);
    this.#receive(reply);
  }

  /** @param {import("../shared/protocol.js").RoomState} room */
  #enter(room) {
    const arriving = !this.#room;
    [this.#room, this.#shownReason] = [room, ""];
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
