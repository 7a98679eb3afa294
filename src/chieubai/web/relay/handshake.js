// Holds the relay's keys, and the two packets with which a guest and a host agree on a connection's keys.
// `docs/contributors/relay.md` has the design. Releases learn of each other by these packets, so they never change.

import { concat, fromBase64, randomBytes, splitFields, toBase64, toText } from "./bytes.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/**
 * @typedef {object} Invitation What a link has after its #.
 * @property {Bytes} secret
 * @property {Bytes} fingerprint of the host's public key
 *
 * @typedef {object} Agreement The result of a handshake.
 * @property {Bytes} connection the connection's id
 * @property {string} version the other side's release
 * @property {CryptoKey} toHost
 * @property {CryptoKey} toGuest
 */

/** Every packet begins with one of these bytes, and then its connection's id. */
export const KIND = { hello: 1, welcome: 2, toHost: 3, toGuest: 4 };
export const ID_BYTES = 8;
export const SECRET_BYTES = 16;

const HELLO = { kind: 1, connection: ID_BYTES, invitation: ID_BYTES, version: 12, guestKey: 65, tag: 32 };
const WELCOME = { kind: 1, connection: ID_BYTES, version: 12, hostKey: 65, identity: 65, signature: 64 };
const ECDH = { name: "ECDH", namedCurve: "P-256" };
const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const { subtle } = crypto;

/**
 * Returns the MQTT topic on which a table's host, or one connection's guest, listens.
 * @param {Bytes} id the host's fingerprint, or the connection's id
 */
export function topicOf(id) {
  return `cb/${toBase64(id.slice(0, ID_BYTES))}`;
}

/** @param {Bytes} packet */
export function connectionOf(packet) {
  return toBase64(packet.slice(1, 1 + ID_BYTES));
}

/** Makes a new table's keys, as text for its host to store: a signing key, and the root of its invitations' secrets. */
export async function newTableKeys() {
  const pair = await subtle.generateKey(ECDSA, true, ["sign"]);
  const privateKey = new Uint8Array(await subtle.exportKey("pkcs8", pair.privateKey));
  return [privateKey, await rawKey(pair.publicKey), randomBytes(32)].map(toBase64).join(".");
}

/** A table's keys, in its host's page. */
export class HostKeys {
  #signingKey;
  #identity;
  #root;

  /** @param {string} stored from `newTableKeys` */
  static async read(stored) {
    const [privateKey, identity, root] = stored.split(".").map(fromBase64);
    const signingKey = await subtle.importKey("pkcs8", privateKey, ECDSA, false, ["sign"]);
    return new HostKeys(signingKey, identity, await fingerprintOf(identity), root);
  }

  /**
   * @param {CryptoKey} signingKey
   * @param {Bytes} identity its public half
   * @param {Bytes} fingerprint
   * @param {Bytes} root
   */
  constructor(signingKey, identity, fingerprint, root) {
    this.#signingKey = signingKey;
    this.#identity = identity;
    this.fingerprint = fingerprint;
    this.#root = root;
  }

  /**
   * Returns the secret of the invitation that has this code.
   * @param {string} code one of the table's codes
   */
  async secretOf(code) {
    return (await hmac(this.#root, concat("chieubai invitation ", code))).slice(0, SECRET_BYTES);
  }

  /**
   * Answers a hello whose tag has been checked. It throws if the guest's key isn't on the curve.
   * @param {Hello} hello
   * @param {Bytes} secret
   * @param {string} version this release
   * @returns {Promise<{welcome: Bytes, agreement: Agreement}>}
   */
  async welcome(hello, secret, version) {
    const { connection, guestKey } = hello.fields;
    const pair = await subtle.generateKey(ECDH, false, ["deriveBits"]);
    const unsigned = concat([KIND.welcome], connection, version, await rawKey(pair.publicKey), this.#identity);
    const transcript = transcriptOf(hello.packet, unsigned);
    const keys = await connectionKeys(pair.privateKey, guestKey, secret, transcript);
    const welcome = concat(unsigned, new Uint8Array(await subtle.sign(ECDSA, this.#signingKey, transcript)));
    return { welcome, agreement: { connection, version: toText(hello.fields.version), ...keys } };
  }
}

/** A guest's first packet, as the host receives it. */
export class Hello {
  /**
   * Returns the hello in a packet, or null if it has the wrong length.
   * @param {Bytes} packet
   */
  static read(packet) {
    const fields = splitFields(packet, HELLO);
    return fields && new Hello(packet, fields);
  }

  /**
   * @param {Bytes} packet
   * @param {Record<keyof typeof HELLO, Bytes>} fields
   */
  constructor(packet, fields) {
    this.packet = packet;
    this.fields = fields;
  }

  /**
   * Returns whether its sender knew this secret.
   * @param {Bytes} secret
   */
  async isTaggedWith(secret) {
    return subtle.verify("HMAC", await hmacKey(secret), this.fields.tag, this.packet.slice(0, -HELLO.tag));
  }
}

/**
 * Returns the public id by which a hello says which invitation it has.
 * @param {Bytes} secret
 */
export async function invitationId(secret) {
  return (await hmac(secret, concat("chieubai invitation id"))).slice(0, ID_BYTES);
}

/**
 * Begins a guest's side of a handshake.
 * @param {Invitation} invitation
 * @param {string} version this release
 * @returns {Promise<{connection: Bytes, hello: Bytes, accept: (packet: Bytes) => Promise<Agreement | null>}>}
 *   `accept` gives null for any packet but the invited host's answer to this hello
 */
export async function beginHandshake({ secret, fingerprint }, version) {
  const [connection, pair] = [randomBytes(ID_BYTES), await subtle.generateKey(ECDH, false, ["deriveBits"])];
  const untagged = concat([KIND.hello], connection, await invitationId(secret), version, await rawKey(pair.publicKey));
  const hello = concat(untagged, await hmac(secret, untagged));

  /** @param {Bytes} packet */
  async function accept(packet) {
    const welcome = splitFields(packet, WELCOME);
    if (!welcome || toBase64(await fingerprintOf(welcome.identity)) !== toBase64(fingerprint)) return null;
    const transcript = transcriptOf(hello, packet.slice(0, -WELCOME.signature));
    const identity = await subtle.importKey("raw", welcome.identity, ECDSA, false, ["verify"]);
    if (!(await subtle.verify(ECDSA, identity, welcome.signature, transcript))) return null;
    const keys = await connectionKeys(pair.privateKey, welcome.hostKey, secret, transcript);
    return { connection, version: toText(welcome.version), ...keys };
  }

  return { connection, hello, accept };
}

/**
 * @param {Bytes} hello
 * @param {Bytes} unsignedWelcome
 */
function transcriptOf(hello, unsignedWelcome) {
  return concat("chieubai handshake ", hello, unsignedWelcome);
}

/**
 * Derives a key for each direction, from both sides' one-time keys, the invitation's secret and all that was said.
 * @param {CryptoKey} ownKey
 * @param {Bytes} theirKey
 * @param {Bytes} secret
 * @param {Bytes} transcript
 */
async function connectionKeys(ownKey, theirKey, secret, transcript) {
  const theirs = await subtle.importKey("raw", theirKey, ECDH, false, []);
  const shared = await subtle.deriveBits({ name: "ECDH", public: theirs }, ownKey, 256);
  const material = await subtle.importKey("raw", shared, "HKDF", false, ["deriveKey"]);
  const digest = new Uint8Array(await subtle.digest("SHA-256", transcript));
  const derive = (/** @type {string} */ direction) => {
    const hkdf = { name: "HKDF", hash: "SHA-256", salt: secret, info: concat(direction, digest) };
    return subtle.deriveKey(hkdf, material, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
  };
  return { toHost: await derive("to host"), toGuest: await derive("to guest") };
}

/** @param {Bytes} identity */
async function fingerprintOf(identity) {
  return new Uint8Array(await subtle.digest("SHA-256", identity)).slice(0, SECRET_BYTES);
}

/** @param {CryptoKey} publicKey */
async function rawKey(publicKey) {
  return new Uint8Array(await subtle.exportKey("raw", publicKey));
}

/** @param {Bytes} key */
function hmacKey(key) {
  return subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign", "verify"]);
}

/**
 * @param {Bytes} key
 * @param {Bytes} data
 */
async function hmac(key, data) {
  return new Uint8Array(await subtle.sign("HMAC", await hmacKey(key), data));
}
