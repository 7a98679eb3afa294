// Keeps a table's WebSocket open, and notices when it has silently died.

import { serverAnswers } from "../shared/connection-notice.js";
import { socketAddress } from "../shared/navigation.js";
import { later, listen, onLeave, whileOnScreen } from "../shared/screen-lifetime.js";

/** @typedef {import("../shared/protocol.js").Message} Message */

const RETRY_MS = [200, 500, 1000, 2000];
const QUIET_MS = 10_000;
const ANSWER_MS = 6000;
// Any other message may get no answer, or a slow one, so a ping is sent after it to test the socket.
const ALWAYS_ANSWERED = ["ping", "move", "skip"];

/** A WebSocket that pings when it is quiet, and reconnects when it closes or stops answering. */
export class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #path;
  #receive;
  #onLost;
  #firstMessage;

  /**
   * @param {string} path
   * @param {(reply: import("./types.js").Reply) => void} receive
   * @param {() => void} onLost
   * @param {Message} [firstMessage] sent first, on each connection
   */
  constructor(path, receive, onLost, firstMessage) {
    this.#firstMessage = firstMessage;
    this.#path = path;
    this.#receive = receive;
    this.#onLost = onLost;
    // A phone that has slept may hold a socket that is dead without knowing it.
    listen(document, "visibilitychange", () => document.hidden || this.#checkAlive());
    listen(window, "online", () => this.#checkAlive());
    listen(window, "offline", () => this.#checkAlive());
    onLeave(() => this.#close());
    this.#open();
  }

  /**
   * Sends a message, or drops it if the socket isn't open.
   * @param {Message} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    const answered = ALWAYS_ANSWERED.includes(message.type);
    this.#setTimer(answered ? ANSWER_MS : ANSWER_MS / 2, () =>
      answered ? this.#reconnectLater() : this.#checkAlive(),
    );
  }

  #open() {
    const socket = new WebSocket(socketAddress(this.#path));
    this.#socket = socket;
    this.#setTimer(ANSWER_MS, () => this.#reconnectLater());
    socket.onopen = () => this.#firstMessage && socket.send(JSON.stringify(this.#firstMessage));
    socket.onclose = () => this.#reconnectLater();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.protocol) this.#failures = 0;
      this.#setTimer(QUIET_MS, () => this.#checkAlive());
      this.#receive(message);
    };
  }

  #checkAlive() {
    if (this.#socket) this.send({ type: "ping" });
    else this.#reopen();
  }

  /**
   * Reconnects once a plain request shows that the server is back. Firefox delays a socket by up to a minute after a
   * few have failed, but never delays a plain request.
   */
  async #reopen() {
    const back = await whileOnScreen(serverAnswers);
    if (this.#socket) return;
    if (back) this.#open();
    else this.#reconnectLater();
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #reconnectLater() {
    this.#close();
    this.#setTimer(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.#reopen());
    this.#onLost();
  }

  /**
   * Sets the one timer, replacing whatever it was waiting for.
   * @param {number} ms
   * @param {() => void} then
   */
  #setTimer(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = later(then, ms);
  }
}
