// A table's connection to Python, in place of a WebSocket.

import { el, find } from "../shared/dom.js";
import { prefs } from "../shared/prefs.js";
import { later, listen, onLeave } from "../shared/screen.js";
import { closeSheet, sheet } from "../shared/sheet.js";
import { say } from "../shared/words.js";
import { visit, want } from "./python.js";
import { lastShown, rememberShown } from "./remembered.js";
import { status } from "./status.js";
import { takeUpdate } from "./updates.js";

const RETRY_MS = 3000;

let askedToPersist = false;

export class Line {
  /** @type {import("./channels.js").Channel | null} */
  #channel = null;
  /** Whether Python has answered. Until then, what is on show is only remembered. */
  #live = false;
  #over = false;
  #path;
  #receive;
  #lost;

  /**
   * @param {string} path
   * @param {(reply: import("../table/types.js").Reply) => void} receive
   * @param {() => void} lost
   */
  constructor(path, receive, lost) {
    this.#path = path.slice("/ws/".length);
    this.#receive = receive;
    this.#lost = lost;
    const last = status.python !== "running" && !prefs[`way.${this.#path}`] && lastShown(this.#path);
    if (last) later(() => this.#live || receive(last));
    want();
    this.#open();
    listen(document, "visibilitychange", () => document.hidden || this.#open());
    listen(window, "focus", () => this.#open()); // windows side by side are never hidden
    onLeave(() => this.#close());
  }

  /** @type {import("../table/types.js").Send} */
  send(message) {
    this.#channel?.send(JSON.stringify(message));
    if (message.type !== "move" || askedToPersist) return;
    askedToPersist = true; // only now is there something to lose, and some browsers ask their user
    navigator.storage?.persist?.().catch(() => {});
  }

  /** @param {import("../table/types.js").State} state */
  shown(state) {
    if (!this.#live || state.mode !== "own") return;
    rememberShown(state);
    if (this.#over && !state.over) takeUpdate();
    this.#over = state.over;
  }

  #open() {
    if (this.#channel) return;
    closeSheet("other-tab");
    let refusal = "";
    this.#channel = visit(this.#path);
    this.#channel.listen((data) => {
      if (!data) return this.#dropped(refusal);
      const reply = JSON.parse(data);
      if (!this.#live) performance.mark("table live"); // for the benchmark
      [this.#live, refusal] = [true, reply.code];
      this.#receive(reply);
    });
  }

  #close() {
    if (!this.#channel) return;
    this.#channel.close();
    this.#channel.send("");
    this.#channel = null;
  }

  /** @param {string} refusal */
  #dropped(refusal) {
    this.#close();
    this.#lost();
    if (refusal !== "other_tab") return later(() => this.#open(), RETRY_MS);
    // It comes back only for its reader, or two tabs would take the game from each other for ever.
    const box = sheet("other-tab", say("other_tab"), [
      el("button.button.main", { type: "submit" }, say("other_tab.here")),
    ]);
    find(".body", box).append(el("p", {}, say("other_tab.about")));
    box.addEventListener("close", () => this.#open());
    box.showModal();
  }
}
