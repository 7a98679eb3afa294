// Draws a shared table's dialog: the invitation, who sits where, the host's settings and the scoreboard.

import { ratingText } from "../community/rating-text.js";
import { GAMES, gameInfo } from "../shared/app-config.js";
import { addScrollHint, confirm } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { chooseFaceButton } from "../shared/face-picker.js";
import { language, say } from "../shared/i18n.js";
import { later } from "../shared/screen-lifetime.js";
import { askForTitle, askToHandOver, askToRenewLink } from "./host-dialogs.js";
import { invitationSection } from "./invitation.js";
import { scoreboard } from "./scoreboard.js";

/** @typedef {import("../shared/protocol.js").RoomState} RoomState */

/**
 * Returns the values that the host may choose for each setting.
 * @param {RoomState} room
 * @returns {{[Name in keyof RoomState["settings"]]?: RoomState["settings"][Name][]}}
 */
function choicesFor({ settings, on_phone }) {
  const { levels, sealed } = gameInfo(settings.game);
  return {
    game: GAMES.map(({ name }) => name),
    match: [0, 5, 10, 20],
    level: levels,
    clock: [0, 15, 30, 60],
    ...(sealed && { offer: [2, 4, 6, 10] }),
    hints: [true, false],
    helps: [true, false],
    ...(!on_phone && { listed: [false, true] }),
  };
}

/**
 * @param {string} setting
 * @param {string | number | boolean} value
 */
function choiceName(setting, value) {
  if (setting === "game") return gameInfo(String(value)).title;
  return typeof value === "number" && value && setting !== "match"
    ? say("seconds", { count: value })
    : say(`${setting}.${value}`);
}

const REQUEST_EVERY_MS = 2000;

/** The dialog in which people gather before the first deal, and which the People button opens after that. */
export class PeopleDialog {
  #box = /** @type {HTMLDialogElement} */ (el("dialog", { id: "people", "aria-labelledby": "people-title" }));
  /** @type {RoomState | null} */
  #room = null;
  /** @type {import("../shared/protocol.js").Invitation | null} */
  #invitation = null;
  /** @type {import("../shared/protocol.js").DealScore[]} */
  #scores = [];
  /** @type {import("../shared/protocol.js").Scoreboard["ratings"]} */
  #ratings = {};
  #showing = "";
  /** @type {import("../shared/rulebook.js").Rulebook | null} of the next deal's game */
  #book = null;
  /** Why there is no connection, or "". */
  #offline = "";
  /** How far play has got, and how far it had when the scores were last asked for and last received. */
  #progress = { now: "", asked: "", scored: "" };
  #requestTimer = 0;
  #inDeal = false;
  #send;

  #chat;

  /**
   * @param {import("../table/types.js").Send} send
   * @param {import("./chat.js").Chat} chat
   */
  constructor(send, chat) {
    this.#chat = chat;
    this.#send = send;
    // Until the first deal there is nothing behind the dialog, so it opens again.
    this.#box.addEventListener("close", () => this.#room?.started || this.#room?.public || this.open());
    document.body.append(this.#box);
  }

  open() {
    if (this.#box.open) return;
    this.#box.showModal();
    this.#box.querySelector("h2")?.focus();
    this.#requestMissing();
  }

  close() {
    this.#box.close();
  }

  /**
   * Takes in an invitation or the scores.
   * @param {import("../shared/protocol.js").Invitation | import("../shared/protocol.js").Scoreboard} message
   */
  receive(message) {
    if (message.type === "invitation") this.#invitation = message;
    else [this.#scores, this.#ratings, this.#progress.scored] = [message.deals, message.ratings, this.#progress.asked];
    this.#redraw();
  }

  /**
   * Redraws the dialog if anything has changed, and asks for what it lacks.
   * @param {RoomState} room
   * @param {import("../shared/rulebook.js").Rulebook | null} book
   * @param {import("../table/types.js").State | null} state
   * @param {string} offline
   */
  draw(room, book, state, offline) {
    const progress = `${state?.deal} ${state?.over}`; // it changes whenever the scores may have
    this.#inDeal = state?.over === false;
    [this.#room, this.#book, this.#progress.now, this.#offline] = [room, book, progress, offline];
    this.#redraw();
    this.#requestMissing();
  }

  /** Asks for a new invitation. The one on show is out of date, and may no longer work. */
  renewInvitation() {
    this.#invitation = null;
    this.#send({ type: "invite" });
  }

  /** Puts its choices back to what the server has. */
  showSaved() {
    this.#showing = "";
    this.#redraw();
  }

  /** Asks for the invitation and the scores until it has them, and no more often than the server allows. */
  #requestMissing() {
    const stale = this.#room?.started && this.#progress.scored !== this.#progress.now;
    const uninvited = !this.#invitation && !this.#room?.public;
    if (!this.#box.open || this.#requestTimer || !(uninvited || stale)) return;
    if (uninvited) this.#send({ type: "invite" });
    if (stale) this.#send({ type: "scores" });
    this.#progress.asked = this.#progress.now;
    this.#requestTimer = later(() => {
      this.#requestTimer = 0;
      this.#requestMissing();
    }, REQUEST_EVERY_MS);
  }

  #redraw() {
    const room = this.#room;
    const facts = [
      room,
      language,
      this.#invitation?.link,
      this.#scores,
      this.#ratings,
      this.#book?.game,
      this.#offline,
      !room?.started && this.#chat.latest,
    ];
    const showing = JSON.stringify(facts);
    if (!room || showing === this.#showing) return;
    this.#showing = showing;
    const [scrolled, focused] = [this.#box.querySelector(".body")?.scrollTop ?? 0, document.activeElement?.id];
    const unfolded = Boolean(this.#box.querySelector("details[open]"));
    const hosting = room.host === room.you;
    const here = room.people.filter(({ away }) => !away).map(({ name }) => `\u2068${name}\u2069`);
    const parts = [
      this.#invite(room),
      [...this.#people(room), chooseFaceButton()],
      scoreboard(room, this.#scores),
      this.#settings(room),
    ];
    fill(
      this.#box,
      el(
        "h2",
        { id: "people-title", tabindex: -1 },
        el("bdi", {}, room.settings.title || say(room.started ? "people" : "gathering")),
      ),
      !room.started && el("p.here", { role: "status" }, say("gathering.here", { names: here.join(", ") })),
      el("div.body", {}, (room.started || !hosting ? [...parts.slice(1), parts[0]] : parts).flat(), this.#leave(room)),
      !room.started && el("p.here.last-said", { role: "status" }, this.#chat.latest),
      el("p.offline-note", { role: "status" }, room.on_phone ? this.#offline : say("offline.settings")),
      this.#footer(room),
    );
    this.#box.querySelector("details")?.toggleAttribute("open", unfolded);
    find(".body", this.#box).scrollTop = scrolled;
    addScrollHint(find(".body", this.#box));
    if (this.#box.open)
      (document.getElementById(focused ?? "") ?? find("h2", this.#box)).focus({ preventScroll: true });
  }

  /** @param {RoomState} room */
  #invite(room) {
    const opened = () => {
      this.#invitation = null;
      this.#requestMissing();
    };
    return this.#invitation ? invitationSection(this.#invitation, room, opened) : [];
  }

  /** @param {RoomState} room */
  #people(room) {
    const { people, host, you, seats, started, settings, blocked } = room;
    const here = people.filter(({ away }) => away !== "left" && away !== "removed");
    // Among strangers, someone who has just left may still need blocking.
    const shown = people.filter((person) => here.includes(person) || (settings.listed && person.seat !== null));
    const rows = shown.map((person) => {
      const { id, name, seat, next_seat, watching, away } = person;
      const open = [...Array(seats).keys()].filter(
        (s) => host === you || s === next_seat || !here.some((p) => p.next_seat === s),
      );
      const places = [
        ...open.map((s) => [String(s), say("seat.number", { count: s + 1 })]),
        ["", say(watching || next_seat !== null ? "seat.watch" : "seat.waiting")],
      ];
      const move = this.#select(`seat-${id}`, places, String(next_seat ?? ""), (value) =>
        this.#send({ type: "seat", person: id, seat: value ? Number(value) : null }),
      );
      move.disabled = Boolean(this.#offline) || (host !== you && id !== you);
      move.setAttribute("aria-label", say("seat.of", { name }));
      const notes = [
        id === host && say("host"),
        this.#ratings[id] && say("rating", { rating: ratingText(this.#ratings[id]) }),
        blocked.includes(id) && say("blocked"),
        away && say(`away.${away}`),
        started && here.includes(person) && seat !== next_seat && say("seat.from_next"),
      ];
      const remove =
        host === you &&
        id !== you &&
        here.includes(person) &&
        this.#button(`remove-${id}`, "✕", () => this.#remove(id, name));
      if (remove) remove.setAttribute("aria-label", say("remove", { name }));
      return el(
        "li",
        {},
        el("span", {}, el("bdi", {}, name), el("span.small", {}, notes.filter(Boolean).join(", "))),
        here.includes(person) && (id === you || !room.public) && move,
        remove,
        settings.listed &&
          id !== you &&
          !blocked.includes(id) &&
          this.#button(`block-${id}`, say("block"), () => this.#block(id, name)),
      );
    });
    const cpus = seats - here.filter(({ next_seat }) => next_seat !== null).length;
    const guests = here.filter(({ id }) => id !== host);
    const mayHandOver = room.on_phone && host === you && guests.length > 1;
    return [
      el("h3", {}, say("people.here")),
      el("ul.people", {}, rows),
      cpus > 0 && el("p.small", {}, say("people.cpus", { count: cpus })),
      mayHandOver &&
        this.#button("open-hand-over", say("hand_over"), () => askToHandOver(guests, this.#inDeal, this.#send)),
    ];
  }

  /** @param {RoomState} room */
  #settings(room) {
    const { settings, host, you, public: hostless } = room;
    if (hostless) return [el("p.small", {}, say("public.about", { count: settings.clock }))];
    const selects = Object.entries(choicesFor(room)).map(([name, values]) => {
      const choices = values.map((value) => [String(value), choiceName(name, value)]);
      const chosen = String(settings[/** @type {keyof typeof settings} */ (name)]);
      const select = this.#select(`choose-${name}`, choices, chosen, (text) =>
        this.#send({ type: "settings", [name]: values.find((value) => String(value) === text) }),
      );
      select.disabled = Boolean(this.#offline) || host !== you;
      return el("label.setting", {}, say(`setting.${name}`), select);
    });
    const rules =
      this.#book &&
      this.#button("choose-rules", this.#book.describe(settings.rules), () => find("#rules-line").click());
    return [
      el("h3", {}, say(host === you ? "settings.yours" : "settings.hosts")),
      selects[0],
      rules,
      ...selects.slice(1),
      settings.listed && el("p.small", {}, say("listed.about")),
      host === you && this.#button("open-title", say("title"), () => askForTitle(settings.title, this.#send)),
      host === you && room.on_phone && this.#button("open-new-link", say("new_link"), () => askToRenewLink(this.#send)),
    ];
  }

  /** @param {RoomState} room */
  #leave({ you, host, on_phone, public: rated }) {
    const about = rated ? "leave.rated" : on_phone && you === host ? "leave.hosting" : "leave.about";
    return this.#button("leave", say("leave"), async () => {
      if (
        await confirm({
          title: say("leave.ask"),
          text: say(about),
          yes: say("leave.yes"),
        })
      )
        this.#send({ type: "remove", person: you });
    });
  }

  /** @param {RoomState} room */
  #footer({ started, host, you, people }) {
    const name = people.find(({ id }) => id === host)?.name ?? "";
    const chat = !started && this.#button("gathering-chat", say("phrases"), () => this.#chat.open());
    if (!started && host !== you)
      return el("form", {}, chat, el("p.waiting", { role: "status" }, say("gathering.wait", { name })));
    const main = started
      ? this.#button("close-people", say("close"), () => this.close())
      : this.#button("start", say("gathering.deal"), () => this.#send({ type: "new_deal", deal: 0 }));
    main.classList.add("main");
    return el("form", {}, chat, main);
  }

  /**
   * @param {number} person
   * @param {string} name
   */
  async #remove(person, name) {
    const about = this.#room?.on_phone ? "remove.about_phone" : "remove.about";
    const question = {
      title: say("remove.ask", { name }),
      text: say(person === this.#room?.maker ? "remove.about_maker" : about),
      yes: say("remove.yes"),
    };
    if (await confirm(question)) this.#send({ type: "remove", person });
  }

  /**
   * @param {number} person
   * @param {string} name
   */
  async #block(person, name) {
    if (await confirm({ title: say("block.ask", { name }), text: say("block.about"), yes: say("block") }))
      this.#send({ type: "block", person });
  }

  /**
   * @param {string} id
   * @param {string} text
   * @param {() => void} press
   */
  #button(id, text, press) {
    return button(".button", { id }, press, text);
  }

  /**
   * @param {string} id
   * @param {string[][]} choices each one's value and words
   * @param {string} chosen
   * @param {(value: string) => void} choose
   */
  #select(id, choices, chosen, choose) {
    const options = choices.map(([value, words]) => el("option", { value, selected: value === chosen }, words));
    const select = /** @type {HTMLSelectElement} */ (el("select.field", { id }, options));
    select.addEventListener("change", () => choose(select.value));
    return select;
  }
}
