// Checks that the relay really carries messages, by publishing to a topic of its own. A broker may accept a connection
// and still deliver nothing.

import { publish, subscribe } from "./brokers.js";
import { randomBytes } from "./bytes.js";
import { ID_BYTES, topicOf } from "./handshake.js";
import { since } from "./timing.js";

const PROBE_MS = 2000;
const DEAD_MS = 7000;

/** Its owner calls `check` several times a second. */
export class RelayProbe {
  #topic = topicOf(randomBytes(ID_BYTES));
  #sentAt = 0;
  #echoedAt = 0;
  stopListening = subscribe(this.#topic, () => {
    this.#echoedAt = Date.now();
  });

  /** Whether any broker has echoed a probe lately. */
  get working() {
    return since(this.#echoedAt) < DEAD_MS;
  }

  /** Sends a probe if one is due. They are sent more often while none comes back. */
  check() {
    if (since(this.#sentAt) < (this.working ? PROBE_MS : PROBE_MS / 4)) return;
    this.#sentAt = Date.now();
    publish(this.#topic, randomBytes(1));
  }
}
