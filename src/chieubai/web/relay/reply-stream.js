// Turns a table's replies into a stream of bytes, and back. Each reply is sent as its difference from the last of its
// type, and deflated. That makes replies small enough to be padded to one size at little cost.

import { concat, readUint32, toText, uint32 } from "./bytes.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */
/** @typedef {Record<string, any>} Json */
/** @typedef {[replaced: Json, patched?: Json, removed?: string[]]} Patch `patched` holds patches of inner objects */

const MAX_BATCH_BYTES = 1_000_000;
const REPLY_TYPES = "state company clock said chat hints checked scores invitation pong refused".split(" ");

/** The host's end of the stream. */
export class ReplyWriter {
  /** @type {Map<string, Json>} by type */
  #last = new Map();
  /** @type {Bytes} */
  #unsent = new Uint8Array();

  /** How many bytes are waiting to be taken. */
  get length() {
    return this.#unsent.length;
  }

  /**
   * Adds some replies to the stream. Await one call before making the next.
   * @param {Json[]} replies
   */
  async write(replies) {
    if (!replies.length) return;
    const batch = replies.map((reply) => {
      const patch = difference(this.#last.get(reply.type) ?? {}, reply);
      this.#last.set(reply.type, reply);
      return [reply.type, ...patch];
    });
    const deflated = await transformed(concat(JSON.stringify(batch)), new CompressionStream("deflate-raw"));
    this.#unsent = concat(this.#unsent, uint32(deflated.length), deflated);
  }

  /**
   * Takes bytes from the front of the stream.
   * @param {number} most
   */
  take(most) {
    const taken = this.#unsent.slice(0, most);
    this.#unsent = this.#unsent.slice(most);
    return taken;
  }
}

/** The guest's end of the stream. */
export class ReplyReader {
  /** @type {Map<string, Json>} by type */
  #last = new Map();
  /** @type {Bytes} */
  #unread = new Uint8Array();

  /**
   * Returns the replies that these bytes complete, and throws if they are malformed. Await one call before the next.
   * @param {Bytes} bytes
   * @returns {Promise<Json[]>}
   */
  async read(bytes) {
    const replies = [];
    let unpacked = 0;
    this.#unread = concat(this.#unread, bytes);
    while (this.#unread.length >= 4) {
      const end = 4 + readUint32(this.#unread, 0);
      if (end > MAX_BATCH_BYTES) throw new RangeError("The host's replies are too large");
      if (end > this.#unread.length) break;
      const batch = await transformed(this.#unread.slice(4, end), new DecompressionStream("deflate-raw"));
      this.#unread = this.#unread.slice(end);
      for (const [type, ...patch] of JSON.parse(toText(batch))) {
        const reply = withPatch(this.#last.get(type) ?? {}, patch);
        unpacked += JSON.stringify(reply).length;
        if (unpacked > MAX_BATCH_BYTES) throw new RangeError("The host's replies are too large");
        if (!REPLY_TYPES.includes(type) || reply.type !== type) throw new TypeError("The host sent an unknown reply");
        this.#last.set(type, reply);
        replies.push(structuredClone(reply)); // the page may change its copy
      }
    }
    return replies;
  }
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {Json} before
 * @param {Json} after
 * @returns {Patch}
 */
function difference(before, after) {
  const changed = Object.keys(after).filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  // A patch keeps the old order of keys, so an inner object whose keys have changed is replaced.
  const inner = changed.filter(
    (key) => isObject(before[key]) && isObject(after[key]) && sameKeys(before[key], after[key]),
  );
  const replaced = Object.fromEntries(changed.filter((key) => !inner.includes(key)).map((key) => [key, after[key]]));
  const patched = Object.fromEntries(inner.map((key) => [key, difference(before[key], after[key])]));
  const removed = Object.keys(before).filter((key) => !(key in after));
  if (removed.length) return [replaced, patched, removed];
  return inner.length ? [replaced, patched] : [replaced];
}

/**
 * @param {Json} one
 * @param {Json} other
 */
function sameKeys(one, other) {
  return Object.keys(one).join("\n") === Object.keys(other).join("\n");
}

/**
 * @param {Json} before
 * @param {Patch} patch
 * @returns {Json}
 */
function withPatch(before, [replaced, patched = {}, removed = []]) {
  return Object.fromEntries([
    ...Object.entries(before).filter(([key]) => !removed.includes(key)),
    ...Object.entries(replaced),
    ...Object.entries(patched).map(([key, patch]) => [key, withPatch(before[key], patch)]),
  ]);
}

/**
 * Runs bytes through a compressor or a decompressor, and throws if too much comes out.
 * @param {Bytes} bytes
 * @param {CompressionStream | DecompressionStream} transform
 */
async function transformed(bytes, transform) {
  const [writer, reader] = [transform.writable.getWriter(), transform.readable.getReader()];
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {}); // the reader is told of any failure
  let output = new Uint8Array();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (output.length + chunk.value.length > MAX_BATCH_BYTES) throw new RangeError("The replies are too large");
    output = concat(output, chunk.value);
  }
  return output;
}
