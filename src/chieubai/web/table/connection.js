import { socketAddress } from "../shared/address.js";
import { later, listen, onLeave, whileHere } from "../shared/screen.js";
import { serverAnswers } from "../shared/trouble.js";

/** @typedef {import("../shared/protocol.js").Message} Message */

const RETRY_MS = [200, 500, 1000, 2000];
const QUIET_MS = 10_000;
const ANSWER_MS = 6000;
// Any other message may get no answer, or a slow one as a hint can: a ping follows it.
const ALWAYS_ANSWERED = ["ping", "move", "skip"];

/** A WebSocket that comes back by itself. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #path;
  #receive;
  #lost;
  #greeting;

  /**
   * @param {string} path
   * @param {(reply: import("./types.js").Reply) => void} receive
   * @param {() => void} lost
   * @param {Message} [greeting] sent first, on each connection
   */
  constructor(path, receive, lost, greeting) {
    this.#greeting = greeting;
    this.#path = path;
    this.#receive = receive;
    this.#lost = lost;
    // A phone that has slept may hold a socket that is dead without knowing it.
    listen(document, "visibilitychange", () => document.hidden || this.#check());
    listen(window, "online", () => this.#check());
    listen(window, "offline", () => this.#check());
    onLeave(() => this.#close());
    this.#open();
  }

  /** @param {Message} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    const answered = ALWAYS_ANSWERED.includes(message.type);
    this.#after(answered ? ANSWER_MS : ANSWER_MS / 2, () => (answered ? this.#drop() : this.#check()));
  }

  #open() {
    const socket = new WebSocket(socketAddress(this.#path));
    this.#socket = socket;
    this.#after(ANSWER_MS, () => this.#drop());
    socket.onopen = () => this.#greeting && socket.send(JSON.stringify(this.#greeting));
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.protocol) this.#failures = 0;
      this.#after(QUIET_MS, () => this.#check());
      this.#receive(message);
    };
  }

  #check() {
    if (this.#socket) this.send({ type: "ping" });
    else this.#reopen();
  }

  /** Firefox holds a socket back for up to a minute after a few have failed, but never a plain request. */
  async #reopen() {
    const back = await whileHere(serverAnswers);
    if (this.#socket) return;
    if (back) this.#open();
    else this.#drop();
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #drop() {
    this.#close();
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.#reopen());
    this.#lost();
  }

  /**
   * One thing is awaited at a time, so each wait replaces the last.
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = later(then, ms);
  }
}
