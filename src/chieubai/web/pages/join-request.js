// Asks the server for a place at a shared table.

import { serverAnswers } from "../shared/connection-notice.js";
import { say } from "../shared/i18n.js";
import { go, socketAddress } from "../shared/navigation.js";
import { later, onLeave, whileOnScreen } from "../shared/screen-lifetime.js";
import { joinRefusalText } from "./table-forms.js";

/** @typedef {Extract<import("../shared/protocol.js").Message, {type: "host" | "join" | "play" | "drop_in"}>} JoinMessage */

const ANSWER_MS = 6000;
const RETRY_MS = 2000;

/** Sends a message to host or join a table until the server answers, and then goes to that table or says why not. */
export class JoinRequest {
  /**
   * The message that is waiting for an answer.
   * @type {JoinMessage | null}
   */
  #pending = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #showError;

  /** @param {(trouble: string) => void} showError */
  constructor(showError) {
    this.#showError = showError;
    onLeave(() => this.#disconnect());
  }

  /**
   * Sends a message, in place of any that is still waiting.
   * @param {JoinMessage} message
   * @returns {boolean} false if the same message is already waiting
   */
  send(message) {
    if (JSON.stringify(message) === JSON.stringify(this.#pending)) return false;
    this.#pending = message;
    this.#connect(message);
    return true;
  }

  /** @param {JoinMessage} message */
  #connect(message) {
    this.#disconnect();
    const socket = new WebSocket(socketAddress("/ws/table"));
    const found = { code: "code" in message ? message.code : "", game: "" };
    [this.#socket, this.#timer] = [socket, later(() => this.#retryLater(message), ANSWER_MS)];
    socket.onopen = () => socket.send(JSON.stringify(message));
    socket.onclose = () => this.#retryLater(message);
    socket.onmessage = ({ data }) => {
      /** @type {import("../shared/protocol.js").Reply} */
      const reply = JSON.parse(data);
      if (reply.type === "refused") return this.#refused(reply.code, "name" in message);
      if (reply.type === "invitation") found.code = reply.code;
      if (reply.type === "company") found.game = reply.game;
      if (found.code && found.game) go(`/${found.game}/table#${found.code}`, { replace: true });
    };
  }

  /**
   * @param {string} code
   * @param {boolean} named
   */
  #refused(code, named) {
    this.#disconnect();
    this.#pending = null;
    this.#showError(code === "name_needed" && !named ? "" : joinRefusalText(code));
  }

  /** @param {JoinMessage} message */
  #retryLater(message) {
    this.#disconnect();
    this.#showError(say("unreachable"));
    this.#timer = later(async () => {
      const back = await whileOnScreen(serverAnswers);
      if (this.#pending === message) back ? this.#connect(message) : this.#retryLater(message);
    }, RETRY_MS);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }
}
