// Lets the people at a table talk: by set phrases and, at a private table, by typing.

import { closeDialog, createDialog } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { showBriefly } from "../table/animations.js";
import { announce } from "../table/announcer.js";
import { playSound } from "../table/sound.js";

/** @typedef {{name: string, text: string}} Line */

/** @type {import("../shared/protocol.js").SayPhrase["phrase"][]} */
const PHRASES = ["hello", "well_played", "thanks", "oops", "your_turn", "one_more", "bye", "laugh", "wow", "cry"];
const LINES_KEPT = 200;
const MAX_TYPED = 1000;
/** Until then, sending the same text again is taken for a double tap. */
const ECHO_MS = 3000;
const REFUSALS = ["chat_too_long", "no_chat", "too_fast", "bad_message"];

/** What has been said at the latest table. It is kept here so that it outlasts a change of game. */
const history = { table: "", lines: /** @type {Line[]} */ ([]) };
/** @type {WeakMap<Element, Line>} the line that each row of the log shows */
const rows = new WeakMap();

/** The chat dialog, and the banners that show what is said while it is closed. */
export class Chat {
  #log = el("div", { id: "chat-log", role: "log", tabindex: 0 });
  #field = /** @type {HTMLInputElement} */ (
    el("input.field", { id: "chat-text", maxlength: MAX_TYPED, autocomplete: "off", enterkeyhint: "send" })
  );
  #errorLine = el("p.warning", { role: "alert" });
  #turnLine = el("p.own-turn", { role: "status", hidden: true });
  /** @type {{text: string, at: number} | null} what has been sent, and has yet to come back */
  #sent = null;
  /** @type {import("../shared/protocol.js").RoomState | null} */
  #room = null;
  #offline = "";
  #send;

  /**
   * @param {string} table its code
   * @param {import("../table/types.js").Send} send
   */
  constructor(table, send) {
    if (history.table !== table) Object.assign(history, { table, lines: [] });
    this.#send = send;
  }

  /** The last thing said, with its speaker's name. */
  get latest() {
    const line = history.lines.at(-1);
    return line ? `${line.name}: ${line.text}` : "";
  }

  /**
   * @param {import("../shared/protocol.js").RoomState} room
   * @param {string} offline why there is no connection, or ""
   */
  update(room, offline) {
    if (this.#offline && !offline) fill(this.#errorLine);
    [this.#room, this.#offline] = [room, offline];
  }

  /**
   * Closes the dialog as the player's turn comes. If they are in the middle of typing, it says so instead.
   * @param {boolean} due
   */
  showTurn(due) {
    if (due && this.#turnLine.hidden && !this.#field.value) closeDialog("phrases");
    this.#turnLine.hidden = !due;
    fill(this.#turnLine, due && say("your_turn"));
  }

  /** @param {string} table its new code */
  keepUnder(table) {
    history.table = table;
  }

  /**
   * Shows what someone has said, or why the player's own line was refused.
   * @param {import("../table/types.js").Reply} reply
   */
  receive(reply) {
    if (reply.type === "said") this.#show(reply.person, say(`phrase.${reply.phrase}`));
    if (reply.type === "chat") this.#show(reply.person, reply.text);
    if (!this.#sent) return;
    if (reply.type === "chat" && reply.person === this.#room?.you) {
      if (this.#field.value === this.#sent.text) this.#field.value = ""; // only now, so that a lost line can be sent again
      this.#sent = null;
    } else if (reply.type === "refused" && REFUSALS.includes(reply.code)) {
      fill(this.#errorLine, say(`chat.${reply.code}`));
      this.#sent = null;
    }
  }

  open() {
    const box = createDialog("phrases", say("phrases"));
    const choice = (/** @type {(typeof PHRASES)[number]} */ phrase) => {
      const press = () => {
        this.#send({ type: "say", phrase });
        box.close();
      };
      return button(".button", {}, press, say(`phrase.${phrase}`));
    };
    const mayType = !this.#room?.settings.listed;
    this.#log.setAttribute("aria-label", say("chat.log"));
    fill(this.#errorLine);
    fill(
      find(".body", box),
      this.#turnLine,
      mayType && [this.#log, this.#typingForm(), this.#errorLine],
      PHRASES.map(choice),
    );
    box.showModal();
    find("#open-phrases").classList.remove("unread");
    this.#drawLog();
  }

  #typingForm() {
    this.#field.setAttribute("aria-label", say("chat.type"));
    this.#field.placeholder = say("chat.type");
    const form = el("form.typing", {}, this.#field, el("button.button", { type: "submit" }, say("chat.send")));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#field.value;
      if (!text.trim() || (text === this.#sent?.text && performance.now() - this.#sent.at < ECHO_MS)) return;
      fill(this.#errorLine, this.#offline);
      if (this.#offline) return;
      this.#sent = { text, at: performance.now() };
      this.#send({ type: "chat", text });
    });
    return form;
  }

  /**
   * @param {number} person
   * @param {string} text
   */
  #show(person, text) {
    if (this.#room?.blocked.includes(person)) return;
    const name = this.#room?.people.find(({ id }) => id === person)?.name ?? "";
    history.lines = [...history.lines, { name: String(name), text: String(text) }].slice(-LINES_KEPT);
    playSound("lift");
    if (this.#log.isConnected) return this.#drawLog();
    const readingMs = Math.min(7000, 3000 + 40 * this.latest.length);
    showBriefly(el("p.banner.said", {}, el("span", {}, this.latest)), find("#moments"), readingMs);
    announce(this.latest);
    if (person !== this.#room?.you && !this.#room?.settings.listed) find("#open-phrases").classList.add("unread");
  }

  /** Adds the lines that the log lacks. A screen reader reads out all that is added to a log. */
  #drawLog() {
    const shown = new Set([...this.#log.children].map((row) => rows.get(row)));
    for (const line of history.lines.filter((it) => !shown.has(it))) {
      const row = el("div", {}, el("strong", {}, el("bdi", {}, line.name), ": "), el("bdi", {}, line.text));
      rows.set(this.#log.appendChild(row), line);
    }
    while (this.#log.children.length > LINES_KEPT) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
