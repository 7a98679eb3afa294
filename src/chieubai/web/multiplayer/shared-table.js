// Adds other people to the table screen: joining, the turn clock, votes to deal again, and chat.

import { isGuestAddress } from "../phone/guest-address.js";
import { IS_APP, loadScript } from "../shared/app-config.js";
import { toolButton } from "../shared/app-shell.js";
import { createDialog } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { go, pathOf } from "../shared/navigation.js";
import { prefs } from "../shared/prefs.js";
import { Rulebook } from "../shared/rulebook.js";
import { listen, onLeave } from "../shared/screen-lifetime.js";
import { rememberTable } from "../shared/table-address.js";
import { showBanner } from "../table/animations.js";
import { announce } from "../table/announcer.js";
import { extendGame } from "../table/define-game.js";
import { isOffer } from "../table/offer.js";
import { Chat } from "./chat.js";
import { PeopleDialog } from "./people-dialog.js";
import { RatingChangeNote } from "./rating-change.js";
import { TurnClock } from "./turn-clock.js";

/** @typedef {import("../shared/protocol.js").RoomState} RoomState */
/** @typedef {import("../shared/protocol.js").Message} Message */

const TO_JOIN_PAGE = ["name_needed", "no_table", "removed", "table_full", "too_many_guesses", "handed_over"];
const TO_PLAY_PAGE = ["banned", "kept_apart"];

/**
 * Makes a link to the rules, a lesson or a review open in a new tab, so that the player keeps their seat in this one.
 * @param {Event} click
 */
function openLinkInNewTab({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (link && pathOf(link) !== "/") Object.assign(link, { target: "_blank", rel: "opener" }); // the tab inherits `rememberTable`
}

/**
 * Returns whether a change to the table has changed its link. A phone's link has the table's name in it.
 * @param {RoomState} before
 * @param {RoomState} after
 */
function hasNewInvitation(before, after) {
  if (after.on_phone)
    return after.link_renewals !== before.link_renewals || after.settings.title !== before.settings.title;
  return before.settings.listed && !after.settings.listed;
}

export const files = () => [
  "multiplayer/phrases.json",
  "multiplayer/multiplayer.css",
  ...(IS_APP ? ["relay/phrases.json"] : []),
];

/**
 * Returns the game as it is played at a shared table.
 * @type {import("../table/define-game.js").ModeScript["adapt"]}
 */
export async function adapt(game) {
  const connect = IS_APP ? await (await loadScript("relay/choose-transport.js")).loadTransport() : undefined;
  if (IS_APP && !connect) return null;
  /** @type {SharedTableClient | undefined} */
  let client;
  const rated = new RatingChangeNote();
  return extendGame(game, {
    mode: {
      connect,
      noCoach: IS_APP && isGuestAddress(),
      multiplayer(book, send, redraw) {
        client = new SharedTableClient(book, send, redraw);
        return client;
      },
      resultNote: (state) => (client?.room?.public && state.seat >= 0 ? rated.about(state) : undefined),
    },
  });
}

/** Follows who is at a shared table, and draws its clock, votes, notices and people dialog. */
export class SharedTableClient {
  /** @type {RoomState | null} */
  room = null;
  #clock = new TurnClock();
  /** @type {number | null} the face last sent on this connection, so that a refused one isn't sent over and over */
  #faceSent = null;
  #over = false;
  /** Whether the player has yet to be told that their last deal has moved to a table of their own. */
  #dealMoved = false;
  #code = location.hash.slice(1);
  #notice = el("div", { id: "notice", role: "status" });
  /** @type {Record<string, Rulebook | null>} by game; null while it is being fetched */
  #books;
  /**
   * Repeats the vote in a dialog, if another dialog is covering it. It is null when no vote is waiting for that.
   * @type {(() => void) | null}
   */
  #showVoteDialog = null;
  #game;
  #send;
  #redraw;
  #chat;
  #peopleDialog;

  /**
   * @param {Rulebook} book
   * @param {(message: Message) => void} send
   * @param {() => void} redraw
   */
  constructor(book, send, redraw) {
    this.#game = book.game;
    this.#books = { [book.game]: book };
    this.#send = send;
    this.#redraw = redraw;
    this.#chat = new Chat(this.#code, send);
    this.#peopleDialog = new PeopleDialog(send, this.#chat);
    document.body.classList.add("shared");
    find("#tools").append(
      toolButton("open-people", "people", "people", () => this.#peopleDialog.open()),
      toolButton("open-phrases", "talk", "phrases", () => this.#chat.open()),
    );
    find("#table").append(this.#notice);
    const dialogObserver = new MutationObserver(() => this.#showVoteDialog?.());
    dialogObserver.observe(document.body, { attributeFilter: ["open"], subtree: true });
    onLeave(() => dialogObserver.disconnect());
    listen(
      window,
      "click",
      ({ target }) => target instanceof Element && target.matches("#deal-now") && this.#peopleDialog.close(),
    );
    listen(window, "click", openLinkInNewTab, true);
    const comeBack = () => this.timedOut && send({ type: "back" });
    listen(window, "pointerdown", comeBack);
    listen(window, "keydown", comeBack);
  }

  /**
   * The message that takes the player's place at the table, sent on each connection.
   * @returns {import("../shared/protocol.js").JoinTable}
   */
  get joinMessage() {
    return { type: "join", code: this.#code };
  }

  get hosting() {
    return this.room?.host === this.room?.you;
  }

  get mayDeal() {
    return this.room?.dealers.includes(this.room.you);
  }

  /** Whether the player's turn clock ran out, so that they count as away until they touch the page. */
  get timedOut() {
    return this.#you()?.away === "timed_out";
  }

  /** The next deal's rulebook and rules, or null until that rulebook has been fetched. */
  get nextRules() {
    const { game = "", rules = "" } = this.room?.settings ?? {};
    const book = this.#books[game];
    return book ? { book, rules, fixed: !this.hosting } : null;
  }

  /** Puts the people dialog's choices back to what the server has. */
  showSaved() {
    this.#peopleDialog.showSaved();
  }

  /**
   * Handles the replies that concern the people here, and leaves the table if a refusal says so.
   * @param {import("../table/types.js").Reply} message
   */
  receive(message) {
    if (message.type === "state") this.#followDeal(message);
    if (message.type === "company") this.#updateRoom(message);
    if (message.type === "clock") this.#clock.start(message);
    this.#chat.receive(message);
    if ((message.type === "said" || message.type === "chat") && !this.room?.started) this.#redraw();
    if (message.type === "invitation") this.#useCode(message.code);
    if (message.type === "invitation" || message.type === "scores") this.#peopleDialog.receive(message);
    const exitPage = message.type === "refused" && this.#exitPage(message.code);
    if (!exitPage) return;
    rememberTable("");
    go(exitPage, { replace: true });
  }

  /**
   * Returns the page that explains a refusal that has put the player out of the table, or "" for any other refusal.
   * @param {string} code
   * @returns {string}
   */
  #exitPage(code) {
    if (code === "left" && this.room?.settings.listed && this.room.blocked.length) return "/lobby#apart";
    if (code === "left") return this.room?.public ? "/lobby" : "/";
    if (TO_PLAY_PAGE.includes(code) && (this.room?.settings.listed ?? true)) return `/play#${this.#code}`;
    return TO_JOIN_PAGE.includes(code) ? `/join#${this.#code}` : "";
  }

  /**
   * Changes the buttons and the status line for play among people: no hints, Wait, and watching.
   * @param {import("../table/types.js").MovePrompt} verdict
   * @param {import("../table/types.js").State} state
   */
  amendPrompt(verdict, state) {
    if (!this.room?.settings.hints && verdict.moves.hint) verdict.moves.hint = { reason: say("refused.no_hints") };
    if (this.room?.public) delete verdict.moves.hint;
    if (isOffer(state)) {
      const mayWait = this.#clock.isRunning(state) && this.#clock.time?.may_wait;
      verdict.moves.wait = mayWait ? { send: "wait" } : { reason: say("refused.no_waiting") };
    }
    if (state.seat >= 0) return;
    verdict.title = say("watching");
    verdict.text = say(this.#you()?.next_seat === null ? "watching.only" : "watching.next");
  }

  /**
   * Returns the label for a seat whose player is away, and "" for any other.
   * @param {number} seat
   * @returns {string}
   */
  awayLabel(seat) {
    const away = this.room?.people.find((person) => person.seat === seat)?.away;
    return away ? say("away.mark") : "";
  }

  /**
   * Draws the clock, once the seats have been drawn.
   * @param {import("../table/types.js").State} state
   */
  drawClock(state) {
    this.#clock.draw(state);
  }

  /**
   * Draws the people dialog, and the notice for a vote or for being away.
   * @param {import("../table/types.js").State | null} state
   * @param {string} offline why there is no connection, or ""
   */
  draw(state, offline) {
    const [room, you] = [this.room, this.#you()];
    if (!room || !you) return;
    this.#chat.update(room, offline);
    this.#chat.showTurn(Boolean(state?.due));
    if (offline) this.#faceSent = null;
    else this.#sendFace(you);
    this.#peopleDialog.draw(room, this.#books[room.settings.game], state, offline);
    const asking = room.agreed.length > 0 && state && !state.over && !offline;
    const counts = room.settles;
    const key = JSON.stringify([
      asking && [room.agreed, counts],
      you.away,
      you.seat,
      state?.over,
      this.#dealMoved,
      say("people"),
    ]);
    if (this.#notice.dataset.showing === key) return;
    this.#notice.dataset.showing = key;
    this.#showVoteDialog = null;
    document.querySelector("#vote")?.remove();
    if (you.away === "timed_out" && !(room.public && state?.over))
      fill(
        this.#notice,
        el("p", {}, say(you.seat === null ? "away.unseated" : "away.you")),
        this.#button("away.back", { type: "back" }),
      );
    else if (!asking) fill(this.#notice, this.#dealMoved && this.#dealMovedNotice());
    else if (room.public) this.#sayMakingWay(room, you.seat !== null, state);
    else if (you.seat === null) fill(this.#notice, el("p", {}, say("vote.waiting")));
    else if (room.agreed.includes(you.id)) {
      const waiting = el("p", {}, `${say("vote.waiting")} ${say(counts ? "vote.settles" : "vote.if_they_leave")}`);
      fill(this.#notice, waiting, this.#button("vote.no", { type: "decline" }));
    } else this.#askToAgree(say("vote.asks", { name: this.#name(room.agreed[0]) }), state.deal, counts);
  }

  /**
   * Says that a lone player's deal is about to make way for one with a newcomer.
   * @param {RoomState} room
   * @param {boolean} playing
   * @param {import("../table/types.js").State} state
   */
  #sayMakingWay(room, playing, { deal, in_play }) {
    if (!playing) return fill(this.#notice, el("p", {}, say("make_way.soon")));
    const words = say(in_play ? "make_way.playing" : "make_way.out", { name: this.#name(room.agreed[0]) });
    fill(this.#notice, el("p", {}, words), this.#button("make_way.now", { type: "new_deal", deal }));
  }

  #dealMovedNotice() {
    const dismiss = () => {
      this.#dealMoved = false;
      this.#redraw();
    };
    return [el("p", {}, say("make_way.moved")), button(".button", {}, dismiss, say("close"))];
  }

  /** @param {import("../shared/protocol.js").DealState} state */
  #followDeal({ over, previous, moved }) {
    this.#over = over;
    this.#dealMoved = previous?.moved_for === this.room?.you || (this.#dealMoved && !moved && !over);
  }

  /**
   * @param {string} question
   * @param {number} deal
   * @param {boolean} counts whether the deal would be settled, and not void
   */
  #askToAgree(question, deal, counts) {
    const settles = () => counts && el("p", {}, say("vote.settles"));
    const answers = () => [
      this.#button("vote.no", { type: "decline" }),
      this.#button("vote.yes", { type: "new_deal", deal }),
    ];
    fill(this.#notice, el("p", {}, question), settles(), answers());
    this.#showVoteDialog = () => {
      if (!document.querySelector("dialog[open]")) return;
      this.#showVoteDialog = null;
      const box = createDialog("vote", question, answers());
      fill(find(".body", box), settles());
      box.showModal();
    };
    this.#showVoteDialog();
  }

  /** What the result's Next deal button says, once someone has pressed it. */
  get nextDealNote() {
    const { agreed = [], you = 0 } = this.room ?? {};
    if (!agreed.length && !this.mayDeal) return say("vote.next.players");
    return agreed.length ? say(agreed.includes(you) ? "vote.next.waiting" : "vote.next.soon") : "";
  }

  /**
   * Takes in the latest list of people and settings, and announces who has come or gone.
   * @param {RoomState} room
   */
  #updateRoom(room) {
    if (room.game !== this.#game) return go(`/${room.game}/table#${this.#code}`, { replace: true });
    const before = this.room;
    this.room = room;
    document.body.classList.toggle("public", room.public);
    for (const person of before ? room.people : []) {
      const was = before?.people.find(({ id }) => id === person.id);
      const change = was ? was.away !== person.away && (person.away ?? "back") : "came";
      const playing = person.seat !== null && !this.#over && (change === "dropped" || change === "timed_out");
      if (change && person.id !== room.you)
        this.#note(say(playing ? `news.${change}.seated` : `news.${change}`, { name: person.name }));
    }
    if (before && before.host !== room.host) {
      this.#note(say("news.host", { name: this.#name(room.host), you: this.hosting }));
    }
    if (before && hasNewInvitation(before, room)) this.#peopleDialog.renewInvitation();
    rememberTable(`/${this.#game}/table#${this.#code}`, [this.#game, room.settings.game]);
    this.#fetchBook(room.settings.game);
    this.#redraw();
    if (!room.started && !room.public) this.#peopleDialog.open();
    else if (before && !before.started) this.#peopleDialog.close();
  }

  /**
   * Puts the table's present code in the address, since people also invite others by copying that.
   * @param {string} code
   */
  #useCode(code) {
    if (code === this.#code) return;
    this.#code = code;
    this.#chat.keepUnder(code);
    history.replaceState(history.state, "", `${location.pathname}${location.search}#${code}`);
  }

  /** @param {string} game */
  async #fetchBook(game) {
    if (game in this.#books) return;
    this.#books[game] = null;
    this.#books[game] = await Rulebook.of(game);
    this.#redraw();
  }

  /**
   * Tells the table the player's face, if they have chosen one that it doesn't have.
   * @param {import("../shared/protocol.js").Member} you
   */
  #sendFace(you) {
    if (prefs.face === this.#faceSent) return;
    this.#faceSent = prefs.face;
    if (prefs.face !== you.face) this.#send({ type: "face", face: prefs.face });
  }

  /**
   * @param {string} key
   * @param {Message} message
   */
  #button(key, message) {
    return button(".button", {}, () => this.#send(message), say(key));
  }

  /** @param {string} text */
  #note(text) {
    showBanner(text, "note");
    announce(text);
  }

  #you() {
    return this.room?.people.find(({ id }) => id === this.room?.you);
  }

  /** @param {number} id */
  #name(id) {
    return this.room?.people.find((person) => person.id === id)?.name ?? "";
  }
}
