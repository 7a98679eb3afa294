// Connects the table screen to the server, or to what stands in for it, and keeps the latest state.

import { backend } from "../shared/backend.js";
import { say } from "../shared/i18n.js";
import { ReconnectingSocket } from "./reconnecting-socket.js";

/** @typedef {import("./types.js").State} State */

// The table refuses these by closing the connection, so their phrases are shown in place of "offline".
const CLOSING_REFUSALS = [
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

/** The table screen's connection, with the latest state that came over it and the reason when it is offline. */
export class TableConnection {
  /** @type {State | null} */
  state = null;
  /** @type {(() => string) | null} gives the words for why there is no connection */
  #offline = null;
  #refusal = "";
  /** @type {import("../shared/backend.js").TableTransport | null} */
  #transport = null;

  /**
   * Connects through the mode's own source or transport, the app's Python, or a WebSocket.
   * @param {import("./define-game.js").Game} game
   * @param {import("../shared/protocol.js").JoinTable | undefined} joinMessage for a shared table
   * @param {(reply: import("./types.js").Reply) => void} receive
   * @param {(justNow: boolean) => void} onLost
   */
  open(game, joinMessage, receive, onLost) {
    const onReply = (/** @type {import("./types.js").Reply} */ reply) => {
      this.#refusal = reply.type === "refused" ? reply.code : "";
      if (reply.type === "company" && !reply.started) this.#offline = null;
      receive(reply);
    };
    /** @type {import("../shared/backend.js").OnLost} */
    const onDrop = (why) => {
      const justNow = !this.#offline;
      const key = CLOSING_REFUSALS.includes(this.#refusal) ? `refused.${this.#refusal}` : "offline";
      this.#offline = why ?? this.#offline ?? (() => say(key));
      onLost(justNow);
    };
    const path = `/ws/${joinMessage ? "table" : (game.mode.path ?? game.name)}`;
    this.#transport =
      game.mode.source?.(onReply) ??
      game.mode.connect?.(onReply, onDrop) ??
      backend.connect?.(path, onReply, onDrop) ??
      new ReconnectingSocket(path, onReply, onDrop, joinMessage);
  }

  /** @type {import("./types.js").Send} */
  send = (message) => this.#transport?.send(message);

  /** Says why there is no connection. It is "" while there is one. */
  get offline() {
    return this.#offline?.() ?? "";
  }

  /**
   * Makes a state the latest, with the deal's earlier events put before its own, and says how it follows from the last.
   * @param {State} state
   * @returns {Update}
   */
  acceptState(state) {
    const [last, wasOffline] = [this.state, Boolean(this.#offline)];
    const old = last?.deal === state.deal ? last : null;
    state.events = [...(old?.events.slice(0, state.first_event) ?? []), ...state.events];
    [this.state, this.#offline] = [state, null];
    this.#transport?.onState?.(state);
    return {
      state,
      old,
      newEvents: state.events.slice(old?.events.length ?? 0),
      wasOffline,
      newTurn: state.turn !== old?.turn,
      following: Boolean(old && state.turn - old.turn <= 1 && !wasOffline),
      dealing: !old && !state.remembered && !state.moved && (state.turn === 0 || Boolean(last && !wasOffline)),
    };
  }

  /**
   * Returns whether the table is still at this deal and turn.
   * @param {{deal: number, turn: number} | null} moment
   */
  isAt(moment) {
    return moment?.deal === this.state?.deal && moment?.turn === this.state?.turn;
  }
}

/**
 * @typedef {object} Update How a state follows from the last.
 * @property {State} state
 * @property {State | null} old the last, if it was of the same deal
 * @property {import("./types.js").GameEvent[]} newEvents
 * @property {boolean} wasOffline
 * @property {boolean} newTurn
 * @property {boolean} following the player saw the step before it
 * @property {boolean} dealing the player sees this deal begin
 */
