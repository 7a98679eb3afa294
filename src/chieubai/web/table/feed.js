// The table's line to the server, or to what stands in for it, and the latest state that came over it.

import { host } from "../shared/host.js";
import { say } from "../shared/words.js";
import { Connection } from "./connection.js";

/** @typedef {import("./types.js").State} State */

// The table refuses these by closing the connection, so they stand in for "offline".
const SHUT_OUT = [
  "no_cookie",
  "damaged",
  "too_many_pages",
  "server_full",
  "too_many_connections",
  "not_saved",
  "no_storage",
  "newer_data",
  "other_tab",
];

export class Feed {
  /** @type {State | null} */
  state = null;
  /** The key of the phrase for why there is no connection. */
  #offline = "";
  #refusal = "";
  /** @type {import("../shared/host.js").Line | null} */
  #connection = null;

  /**
   * @param {import("./define-game.js").Game} game
   * @param {import("../shared/protocol.js").Join | undefined} greeting for a shared table
   * @param {(reply: import("./types.js").Reply) => void} receive
   * @param {(justNow: boolean) => void} lost
   */
  open(game, greeting, receive, lost) {
    const hear = (/** @type {import("./types.js").Reply} */ reply) => {
      this.#refusal = reply.type === "refused" ? reply.code : "";
      if (reply.type === "company" && !reply.started) this.#offline = "";
      receive(reply);
    };
    const drop = () => {
      const justNow = !this.#offline;
      this.#offline ||= SHUT_OUT.includes(this.#refusal) ? `refused.${this.#refusal}` : "offline";
      lost(justNow);
    };
    const path = `/ws/${greeting ? "table" : (game.mode.path ?? game.name)}`;
    this.#connection =
      game.mode.source?.(hear) ?? host.connect?.(path, hear, drop) ?? new Connection(path, hear, drop, greeting);
  }

  /** @type {import("./types.js").Send} */
  send = (message) => this.#connection?.send(message);

  /** Why there is no connection, in words; empty while there is one. */
  get offline() {
    return this.#offline && say(this.#offline);
  }

  /**
   * Makes it the latest state, with the deal's earlier events put before its own.
   * @param {State} state
   * @returns {Update}
   */
  take(state) {
    const [last, wasOffline] = [this.state, Boolean(this.#offline)];
    const old = last?.deal === state.deal ? last : null;
    state.events = [...(old?.events.slice(0, state.first_event) ?? []), ...state.events];
    [this.state, this.#offline] = [state, ""];
    this.#connection?.shown?.(state);
    return {
      state,
      old,
      news: state.events.slice(old?.events.length ?? 0),
      wasOffline,
      newTurn: state.turn !== old?.turn,
      following: Boolean(old && state.turn - old.turn <= 1 && !wasOffline),
      dealing: !old && !state.moved && (state.turn === 0 || Boolean(last && !wasOffline)),
    };
  }

  /** @param {{deal: number, turn: number} | null} moment whether the table is still there */
  isAt(moment) {
    return moment?.deal === this.state?.deal && moment?.turn === this.state?.turn;
  }
}

/**
 * @typedef {object} Update How a state follows from the last.
 * @property {State} state
 * @property {State | null} old the last, if it was of the same deal
 * @property {import("./types.js").GameEvent[]} news
 * @property {boolean} wasOffline
 * @property {boolean} newTurn
 * @property {boolean} following the reader saw the step before it
 * @property {boolean} dealing the reader sees this deal begin
 */
