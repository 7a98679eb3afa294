// Connects to all of the app's MQTT brokers at once. Each packet is published on every one that is up.

import { RELAYS } from "../shared/app-config.js";
import { address } from "../shared/navigation.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {(packet: Bytes, broker: string) => void} Listener */

export const MAX_PACKET_BYTES = 16_384;
const RETRY_MS = [500, 1000, 2000];
/** While another broker is up, one that keeps failing is tried only this often. */
const SPARE_RETRY_MS = 15_000;
/** The connections outlast their last listener by this long, so that the next screen can use them. */
const LINGER_MS = 5000;
const OPTIONS = {
  protocolVersion: 5,
  // A clean session with no expiry, and QoS 0 with no retained messages, leave a broker nothing to store.
  clean: true,
  queueQoSZero: false,
  keepalive: 5,
  connectTimeout: 10_000,
  reconnectPeriod: 0,
  timerVariant: "native", // its default starts a worker from a blob, which our security policy forbids
  properties: { maximumPacketSize: MAX_PACKET_BYTES + 100 },
};

/** @type {Map<string, Listener>} by topic */
const listeners = new Map();
/** @type {Broker[]} */
let brokers = [];
let lingering = 0;

/** One broker's connection, which is made again whenever it closes. */
class Broker {
  /** @type {any} MQTT.js's client */
  #client = null;
  #failures = 0;
  #timer = 0;
  #url;

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
    this.connect();
  }

  /** The client, while it is connected. */
  get client() {
    return this.#client?.connected ? this.#client : null;
  }

  connect() {
    this.close();
    const client = mqtt.connect(this.#url, structuredClone(OPTIONS));
    this.#client = client;
    client.on("connect", () => {
      this.#failures = 0;
      if (listeners.size)
        client.subscribe([...listeners.keys()], (/** @type {unknown} */ refusal) => refusal && client.end(true));
    });
    client.on("message", (/** @type {string} */ topic, /** @type {Bytes} */ payload) => {
      if (payload.length <= MAX_PACKET_BYTES) listeners.get(topic)?.(new Uint8Array(payload), this.#url);
    });
    for (const failure of ["close", "error"]) client.on(failure, () => client === this.#client && this.#retryLater());
  }

  close() {
    const client = this.#client;
    this.#client = null;
    clearTimeout(this.#timer);
    client?.end(true);
  }

  #retryLater() {
    this.close();
    const wait = RETRY_MS[this.#failures++] ?? (anyBrokerUp() ? SPARE_RETRY_MS : RETRY_MS.at(-1));
    this.#timer = setTimeout(() => this.connect(), wait);
  }
}

const { default: mqtt } = await import(address("/vendor/mqtt.js"));

/**
 * Listens to a topic, and connects to the brokers if nothing else has.
 * @param {string} topic
 * @param {Listener} listener
 * @returns {() => void} stops listening
 */
export function subscribe(topic, listener) {
  clearTimeout(lingering);
  listeners.set(topic, listener);
  if (!brokers.length) brokers = RELAYS.map((url) => new Broker(url));
  for (const { client } of brokers) client?.subscribe(topic, () => {});
  return () => {
    if (listeners.get(topic) !== listener) return;
    listeners.delete(topic);
    for (const { client } of brokers) client?.unsubscribe(topic, () => {});
    if (!listeners.size) lingering = setTimeout(disconnect, LINGER_MS);
  };
}

/**
 * Publishes a packet on every broker that is up. Nothing says whether it arrives.
 * @param {string} topic
 * @param {Bytes} packet
 */
export function publish(topic, packet) {
  for (const { client } of brokers) client?.publish(topic, packet, () => {});
}

export function anyBrokerUp() {
  return brokers.some(({ client }) => client);
}

/** Makes every connection afresh. After a sleep or a change of network, one may be dead without knowing it. */
export function reconnectBrokers() {
  for (const broker of brokers) broker.connect();
}

function disconnect() {
  for (const broker of brokers.splice(0)) broker.close();
}

addEventListener("online", reconnectBrokers);
addEventListener("offline", reconnectBrokers);
