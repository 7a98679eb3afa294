// Listens for guests on a table's topic, answers their hellos, and hands each later packet to its connection.

import { catchUpWithSite } from "../phone/updates.js";
import { VERSION } from "../shared/app-config.js";
import { publish, subscribe } from "./brokers.js";
import { toBase64 } from "./bytes.js";
import { GuestSession } from "./guest-session.js";
import { connectionOf, Hello, invitationId, KIND, topicOf } from "./handshake.js";
import { RateLimit } from "./rate-limit.js";
import { since } from "./timing.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {{code: string, secret: Bytes}} KnownInvitation */

const MAX_CONNECTIONS = 200;
const MAX_PENDING = 50;
const HELLOS_REMEMBERED = 5000;
const REPEAT_WELCOME_MS = 500;

/** Takes in a table's guests, while it is `open`. */
export class GuestListener {
  open = false;
  /** @type {Map<string, KnownInvitation>} by id */
  #invitations = new Map();
  /** @type {Map<string, {session: GuestSession, welcome: () => void, welcomedAt: number}>} by connection */
  #connections = new Map();
  /** @type {Set<string>} the connections whose hellos have been answered, oldest first */
  #answered = new Set();
  // Each invitation has its own limits, so that someone who was removed can't use up the new link's.
  #tagLimit = new RateLimit(50, 100);
  #handshakeLimit = new RateLimit(5, 60);
  #keys;

  /** @param {import("./handshake.js").HostKeys} keys */
  constructor(keys) {
    this.#keys = keys;
    this.stopListening = subscribe(topicOf(keys.fingerprint), (packet, broker) => this.#receive(packet, broker));
  }

  /**
   * Answers hellos that have these codes' invitations. Whether an old one lets a guest in is for the table to say.
   * @param {string[]} codes
   */
  async acceptCodes(codes) {
    for (const code of codes) {
      const secret = await this.#keys.secretOf(code);
      this.#invitations.set(toBase64(await invitationId(secret)), { code, secret });
    }
  }

  /** Lets each connection send what is due, and forgets those that have ended. */
  check() {
    for (const [connection, { session }] of this.#connections) {
      session.check();
      if (session.finished) this.#connections.delete(connection);
    }
  }

  /** Disconnects every guest, and answers no hello until it is opened again. */
  close() {
    this.open = false;
    for (const { session } of this.#connections.values()) session.close();
  }

  /**
   * @param {Bytes} packet
   * @param {string} broker
   */
  #receive(packet, broker) {
    const connection = connectionOf(packet);
    const known = this.#connections.get(connection);
    if (packet[0] !== KIND.hello) return known?.session.receive(packet, broker);
    if (known?.session.pending && since(known.welcomedAt) > REPEAT_WELCOME_MS) {
      known.welcomedAt = Date.now();
      known.welcome(); // the first may have been lost
    }
    const hello = this.open && !this.#answered.has(connection) && !known && Hello.read(packet);
    const invitation = hello && this.#invitations.get(toBase64(hello.fields.invitation));
    if (hello && invitation && this.#tagLimit.allows(`${broker} ${invitation.code}`)) this.#answer(hello, invitation);
  }

  /**
   * @param {Hello} hello
   * @param {KnownInvitation} invitation
   */
  async #answer(hello, { code, secret }) {
    const connection = connectionOf(hello.packet);
    if (!(await hello.isTaggedWith(secret)) || this.#answered.has(connection)) return;
    if (!this.#handshakeLimit.allows(code)) return;
    this.#remember(connection);
    const answer = await this.#keys.welcome(hello, secret, VERSION).catch(() => null);
    if (!answer || !this.open || !this.#makeRoom()) return;
    const toGuest = (/** @type {Bytes} */ packet) => publish(topicOf(answer.agreement.connection), packet);
    const welcome = () => toGuest(answer.welcome);
    welcome();
    if (answer.agreement.version !== VERSION) return catchUpWithSite();
    const session = new GuestSession(answer.agreement, code, this.#keys, toGuest);
    this.#connections.set(connection, { session, welcome, welcomedAt: Date.now() });
  }

  /** @param {string} connection */
  #remember(connection) {
    this.#answered.add(connection);
    const [oldest] = this.#answered;
    if (this.#answered.size > HELLOS_REMEMBERED) this.#answered.delete(oldest);
  }

  /** Drops the oldest unfinished handshake if there are too many, and returns whether another connection fits. */
  #makeRoom() {
    const pending = [...this.#connections].filter(([, { session }]) => session.pending);
    if (pending.length >= MAX_PENDING) {
      const [connection, { session }] = pending[0];
      session.close();
      this.#connections.delete(connection);
    }
    return this.#connections.size < MAX_CONNECTIONS;
  }
}
