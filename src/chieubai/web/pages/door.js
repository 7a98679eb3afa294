// The way in to a shared table: it knocks until the server answers, and then goes there or says why not.

import { go, socketAddress } from "../shared/address.js";
import { later, onLeave, whileHere } from "../shared/screen.js";
import { serverAnswers } from "../shared/trouble.js";
import { hasPhrase, say } from "../shared/words.js";

/** @typedef {Extract<import("../shared/protocol.js").Message, {type: "host" | "join" | "play" | "drop_in"}>} Greeting */

const ANSWER_MS = 6000;
const RETRY_MS = 2000;

export class Door {
  /** @type {Greeting | null} the knock in hand */
  #greeting = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #tell;

  /** @param {(trouble: string) => void} tell */
  constructor(tell) {
    this.#tell = tell;
    onLeave(() => this.#hangUp());
  }

  /**
   * @param {Greeting} greeting
   * @returns {boolean} false if that knock is in hand already
   */
  knock(greeting) {
    if (JSON.stringify(greeting) === JSON.stringify(this.#greeting)) return false;
    this.#greeting = greeting;
    this.#call(greeting);
    return true;
  }

  /** @param {Greeting} greeting */
  #call(greeting) {
    this.#hangUp();
    const socket = new WebSocket(socketAddress("/ws/table"));
    const heard = { code: "code" in greeting ? greeting.code : "", game: "" };
    [this.#socket, this.#timer] = [socket, later(() => this.#fail(greeting), ANSWER_MS)];
    socket.onopen = () => socket.send(JSON.stringify(greeting));
    socket.onclose = () => this.#fail(greeting);
    socket.onmessage = ({ data }) => {
      /** @type {import("../shared/protocol.js").Reply} */
      const message = JSON.parse(data);
      if (message.type === "refused") return this.#refused(message.code, "name" in greeting);
      if (message.type === "invitation") heard.code = message.code;
      if (message.type === "company") heard.game = message.game;
      if (heard.code && heard.game) go(`/${heard.game}/table#${heard.code}`, { replace: true });
    };
  }

  /**
   * @param {string} code
   * @param {boolean} named
   */
  #refused(code, named) {
    this.#hangUp();
    this.#greeting = null;
    this.#tell(
      code === "name_needed" && !named ? "" : say(hasPhrase(`join.${code}`) ? `join.${code}` : "join.refused"),
    );
  }

  /** @param {Greeting} greeting */
  #fail(greeting) {
    this.#hangUp();
    this.#tell(say("unreachable"));
    this.#timer = later(async () => {
      const back = await whileHere(serverAnswers);
      if (this.#greeting === greeting) back ? this.#call(greeting) : this.#fail(greeting);
    }, RETRY_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }
}
