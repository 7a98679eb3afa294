// Connects a table to Python in the worker, in place of a WebSocket.

import { closeDialog, createDialog } from "../shared/dialog.js";
import { el, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { prefs } from "../shared/prefs.js";
import { later, listen, onLeave } from "../shared/screen-lifetime.js";
import { status } from "./app-status.js";
import { lastState, saveLastState } from "./last-table-state.js";
import { connectToTable, markWaiting } from "./python-client.js";
import { applyUpdate } from "./updates.js";

/** The wait before trying again after a refusal. */
const RETRY_MS = 3000;
/** The wait before loading a table again that was closed with no refusal. */
const RELOAD_MS = 200;

let askedToPersist = false;

/**
 * A table's transport in the app. It shows the last saved state while Python starts, and reopens when it is dropped.
 */
export class PythonConnection {
  /** @type {import("./worker-channels.js").Channel | null} */
  #channel = null;
  /** Whether Python has answered. Until then, the state on show is only the saved copy. */
  #live = false;
  #over = false;
  #path;
  #receive;
  #onLost;
  #mayOpen;

  /**
   * @param {string} path
   * @param {(reply: import("../table/types.js").Reply) => void} receive
   * @param {() => void} onLost
   * @param {() => boolean} mayOpen while this is false, it stays closed
   */
  constructor(path, receive, onLost, mayOpen = () => true) {
    this.#mayOpen = mayOpen;
    this.#path = path.slice("/ws/".length);
    this.#receive = receive;
    this.#onLost = onLost;
    const last = status.python !== "running" && !prefs[`way.${this.#path}`] && lastState(this.#path);
    if (last) later(() => this.#live || receive(last));
    markWaiting();
    this.open();
    listen(document, "visibilitychange", () => document.hidden || this.open());
    listen(window, "focus", () => this.open()); // windows side by side are never hidden
    onLeave(() => this.close());
  }

  /** @type {import("../table/types.js").Send} */
  send(message) {
    this.#channel?.send(JSON.stringify(message));
    if (message.type !== "move" || askedToPersist) return;
    askedToPersist = true; // only now is there something to lose, and some browsers ask their user
    navigator.storage?.persist?.().catch(() => {});
  }

  /**
   * Saves a copy of the state, and applies a waiting update as a new deal begins.
   * @param {import("../table/types.js").State} state
   */
  onState(state) {
    if (!this.#live || state.mode !== "own") return;
    saveLastState(state);
    if (this.#over && !state.over) applyUpdate();
    this.#over = state.over;
  }

  open() {
    if (this.#channel || !this.#mayOpen()) return;
    closeDialog("other-tab");
    let refusal = "";
    this.#channel = connectToTable(this.#path);
    this.#channel.listen((data) => {
      if (!data) return this.#dropped(refusal);
      const reply = JSON.parse(data);
      if (!this.#live) performance.mark("table live"); // for the benchmark
      [this.#live, refusal] = [true, reply.type === "refused" ? reply.code : ""];
      this.#receive(reply);
    });
  }

  close() {
    if (!this.#channel) return;
    this.#channel.close();
    this.#channel.send("");
    this.#channel = null;
  }

  /** @param {string} refusal */
  #dropped(refusal) {
    this.close();
    this.#onLost();
    if (refusal !== "other_tab") return later(() => this.open(), refusal ? RETRY_MS : RELOAD_MS);
    // It reconnects only when the player asks, or two tabs would take the game from each other for ever.
    const box = createDialog("other-tab", say("other_tab"), [
      el("button.button.main", { type: "submit" }, say("other_tab.here")),
    ]);
    find(".body", box).append(el("p", {}, say("other_tab.about")));
    box.addEventListener("close", () => this.open());
    box.showModal();
  }
}
