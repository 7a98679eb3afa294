// Connects the host's table screen to the table in its own worker, and lets guests reach that table too.

import { callPython, markWaiting } from "../phone/python-client.js";
import { PythonConnection } from "../phone/python-connection.js";
import { say } from "../shared/i18n.js";
import { later, onLeave, whileOnScreen } from "../shared/screen-lifetime.js";
import { WakeLock } from "../shared/wake-lock.js";
import { anyBrokerUp, reconnectBrokers } from "./brokers.js";
import { GuestListener } from "./guest-listener.js";
import { HostKeys } from "./handshake.js";
import { invitationReply } from "./invitation-reply.js";
import { noteHostedTable } from "./known-tables.js";
import { RelayProbe } from "./relay-probe.js";
import { checkRegularly, since } from "./timing.js";

/** @typedef {import("../table/types.js").Reply} Reply */

/** The table closes unless it hears from this page: see `LEASE_S` in `phone/hosted_table.py`. */
const PING_MS = 1000;
/** How long the brokers have to answer, before the host is told that none does. */
const PATIENCE_MS = 4000;
const RETRY_MS = 3000;
const AWAKE_MS = 30 * 60_000;

/** The host's transport. The table runs only while this page is awake and the relay works, so no guest is left behind. */
export class HostConnection {
  /** @type {{python: PythonConnection, guests: GuestListener, keys: HostKeys} | null} null until the keys are read */
  #hosting = null;
  /** @type {import("../shared/protocol.js").RoomState | null} */
  #room = null;
  #pingedAt = 0;
  /** When the relay stopped working, or 0 while it works. */
  #cutOffAt = Date.now();
  #toldCutOff = false;
  #wakeLock = new WakeLock(AWAKE_MS);
  /** @type {RelayProbe | null} */
  #probe = null;
  #code;
  #receive;
  #lost;

  /**
   * @param {string} code the table's
   * @param {(reply: Reply) => void} receive
   * @param {import("../shared/backend.js").OnLost} lost
   */
  constructor(code, receive, lost) {
    this.#code = code;
    this.#receive = receive;
    this.#lost = lost;
    this.#start();
  }

  /** @type {import("../table/types.js").Send} */
  send(message) {
    this.#hosting?.python.send(message);
  }

  async #start() {
    markWaiting();
    const stored = await this.#askForKeys();
    if (stored.type === "refused") {
      this.#receive(stored);
      this.#lost();
      return void later(() => this.#start(), RETRY_MS);
    }
    const keys = await whileOnScreen(() => HostKeys.read(stored.keys));
    noteHostedTable(keys.fingerprint, this.#code);
    const guests = new GuestListener(keys);
    this.#probe = new RelayProbe();
    const onDrop = () => {
      guests.close();
      this.#lost();
    };
    // A hidden page's timers may run only once a minute. A table that has stopped waits until it is seen again.
    const mayOpen = () => this.#relayWorks && !document.hidden;
    const python = new PythonConnection(`/ws/table/${this.#code}`, (reply) => this.#fromTable(reply), onDrop, mayOpen);
    this.#hosting = { python, guests, keys };
    this.#cutOffAt = Date.now();
    checkRegularly((woke) => this.#check(python, guests, woke));
    onLeave(() => {
      guests.close();
      guests.stopListening();
      this.#probe?.stopListening();
    });
  }

  get #relayWorks() {
    return anyBrokerUp() && Boolean(this.#probe?.working);
  }

  #askForKeys() {
    return whileOnScreen(() => callPython("tableKeys", this.#code));
  }

  /**
   * @param {PythonConnection} python
   * @param {GuestListener} guests
   * @param {boolean} woke
   */
  #check(python, guests, woke) {
    if (woke) reconnectBrokers();
    guests.check();
    this.#probe?.check();
    if (this.#relayWorks) {
      if (this.#cutOffAt) python.open();
      [this.#cutOffAt, this.#toldCutOff] = [0, false];
    } else this.#whileCutOff(python, guests);
    if (since(this.#pingedAt) < PING_MS) return;
    this.#pingedAt = Date.now();
    python.send({ type: "ping" });
  }

  /**
   * Stops the table, since no guest can reach it, and says why.
   * @param {PythonConnection} python
   * @param {GuestListener} guests
   */
  #whileCutOff(python, guests) {
    if (!this.#cutOffAt) {
      this.#cutOffAt = Date.now();
      python.close();
      guests.close();
      this.#lost(() => say("relay.reconnecting"));
    }
    if (this.#toldCutOff || since(this.#cutOffAt) < PATIENCE_MS) return;
    this.#toldCutOff = true;
    this.#lost(() => say("relay.none"));
  }

  /** @param {Reply} reply */
  #fromTable(reply) {
    if (reply.type === "pong" || !this.#hosting) return;
    if (reply.type === "invitation") return void this.#showInvitation(this.#hosting, reply.code);
    this.#wakeLock.hold(true, String(Date.now()));
    if (reply.type === "company") this.#room = reply;
    if (reply.type === "company" && !this.#hosting.guests.open) {
      this.#hosting.guests.open = true;
      this.send({ type: "invite" });
    }
    this.#receive(reply);
  }

  /**
   * Starts answering the table's current code, and gives the screen its link.
   * @param {{guests: GuestListener, keys: HostKeys}} hosting
   * @param {string} code
   */
  async #showInvitation({ guests, keys }, code) {
    const { codes = [] } = await this.#askForKeys();
    const [secret] = await whileOnScreen(() => Promise.all([keys.secretOf(code), guests.acceptCodes(codes)]));
    if (this.#room) this.#receive({ ...invitationReply({ secret, fingerprint: keys.fingerprint }, this.#room), code });
  }
}
