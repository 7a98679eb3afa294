// Remembers, in localStorage, the tables that this browser has joined as a guest, and which ones it hosts.

import { randomBytes, toBase64 } from "./bytes.js";
import { writeInvitation } from "./invitation-link.js";

/**
 * @typedef {object} StoredTable
 * @property {string} [key] identifies this guest to this table's host, as a cookie would to a server
 * @property {string} [name] the name to come in under, until the table has let them in
 * @property {string} [refusal] why they were put out or turned away
 * @property {import("../shared/protocol.js").JoinedTable} [listing] for the home page, while they are a member
 * @property {string} [hostedCode] its code, if this browser hosts it
 */

const PREFIX = "chieubai.relay.";
/** These end a guest's place at a table. */
const FINAL_REFUSALS = ["left", "removed", "handed_over", "no_table", "table_full", "name_needed", "name_too_long"];

/** @type {Map<string, StoredTable>} what storage refused to keep, being off or full */
const unsaved = new Map();

/**
 * @param {string} id
 * @returns {StoredTable}
 */
function load(id) {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(id) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {string} id
 * @param {StoredTable} changes
 */
function save(id, changes) {
  const table = { ...load(id), ...changes };
  try {
    localStorage.setItem(id, JSON.stringify(table));
    unsaved.delete(id);
  } catch {
    unsaved.set(id, table);
  }
}

/**
 * Records that this browser hosts a table, so that its own link leads there without waiting for Python.
 * @param {import("./bytes.js").Bytes} fingerprint
 * @param {string} hostedCode
 */
export function noteHostedTable(fingerprint, hostedCode) {
  save(PREFIX + toBase64(fingerprint), { hostedCode });
}

/** Lists the tables where this browser is a guest, for the home page. */
export function guestTables() {
  try {
    const ids = Object.keys(localStorage).filter((id) => id.startsWith(PREFIX));
    return ids.flatMap((id) => load(id).listing ?? []);
  } catch {
    return [];
  }
}

/** This browser's place at one phone's table: its key there, and whether it has been let in. */
export class GuestSeat {
  #id;

  /** @param {import("./bytes.js").Bytes} fingerprint its host's */
  constructor(fingerprint) {
    this.#id = PREFIX + toBase64(fingerprint);
  }

  get stored() {
    return load(this.#id);
  }

  /** @param {string} name to come in under */
  askToJoin(name) {
    save(this.#id, { name, refusal: "" });
  }

  /** Returns a connection's first message. Each table has its own key, so no host can use it at another. */
  greeting() {
    if (!this.stored.key) save(this.#id, { key: toBase64(randomBytes(32)) });
    return { key: this.stored.key, name: this.stored.name ?? "" };
  }

  /**
   * Records that the guest is at the table, and how the home page should list it.
   * @param {import("../shared/protocol.js").RoomState} room
   * @param {import("./handshake.js").Invitation} invitation
   */
  noteRoom(room, invitation) {
    const members = room.people.filter(({ id, away }) => id !== room.you && away !== "left" && away !== "removed");
    const listing = {
      code: writeInvitation(invitation, room),
      game: room.game,
      title: String(room.settings.title).slice(0, 1000),
      others: members.slice(0, 30).map(({ name }) => String(name).slice(0, 1000)),
      active_at: Math.floor(Date.now() / 1000),
      in_hand: false,
    };
    save(this.#id, { listing, name: "", refusal: "" });
  }

  /** @param {string} refusal */
  noteRefusal(refusal) {
    if (FINAL_REFUSALS.includes(refusal)) save(this.#id, { listing: undefined, name: "", refusal });
  }
}
