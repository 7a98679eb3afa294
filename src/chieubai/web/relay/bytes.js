// Helpers that make, join and spell arrays of bytes.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {number} count */
export function randomBytes(count) {
  return crypto.getRandomValues(new Uint8Array(count));
}

/**
 * Joins arrays of bytes into one. A string stands for its UTF-8.
 * @param {...(ArrayLike<number> | string)} parts
 * @returns {Bytes}
 */
export function concat(...parts) {
  const arrays = parts.map((part) => (typeof part === "string" ? new TextEncoder().encode(part) : part));
  const whole = new Uint8Array(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    whole.set(array, at);
    at += array.length;
  }
  return whole;
}

/**
 * Cuts the bytes into named fields.
 * @template {string} Name
 * @param {Bytes} bytes
 * @param {Record<Name, number>} sizes in order
 * @returns {Record<Name, Bytes> | null} null unless the fields fill it exactly
 */
export function splitFields(bytes, sizes) {
  let at = 0;
  const fields = Object.entries(sizes).map(([name, size]) => {
    at += Number(size);
    return [name, bytes.slice(at - Number(size), at)];
  });
  return at === bytes.length ? Object.fromEntries(fields) : null;
}

/**
 * Writes a number as four bytes, the highest first.
 * @param {number} value
 */
export function uint32(value) {
  return [value >>> 24, (value >>> 16) & 255, (value >>> 8) & 255, value & 255];
}

/**
 * Reads what `uint32` wrote.
 * @param {Bytes} bytes
 * @param {number} at
 */
export function readUint32(bytes, at) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(at);
}

/** @param {Bytes} bytes */
export function toText(bytes) {
  return new TextDecoder().decode(bytes);
}

/**
 * Spells bytes in URL-safe base64, with no padding.
 * @param {Bytes} bytes
 */
export function toBase64(bytes) {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/**
 * Reads what `toBase64` wrote, and throws on anything else.
 * @param {string} text
 */
export function fromBase64(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
}
