// The reader's part in a deal: what the lifted cards amount to, the buttons, hints, the tutor, and sending the move.

import { find, findAll } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { prefs } from "../shared/prefs.js";
import { later } from "../shared/screen.js";
import { hasPhrase, say } from "../shared/words.js";
import { Hints, thinkAgain } from "./advice.js";
import { Controls } from "./controls.js";
import { announce } from "./log.js";
import { shake } from "./motion.js";
import { sound } from "./sound.js";

/** @typedef {import("./types.js").MovePrompt} MovePrompt */

const DOUBLE_TAP_MS = 500;
const AUTO_PASS_MS = 700;

export class Turn {
  /** Whether something has been sent that the server has yet to answer. */
  waiting = false;
  /** @type {Hints | null} */
  #hints = null;
  /** Words that replace the status line's text until something changes. */
  #note = "";
  /** The move that the tutor is looking at. */
  #checking = "";
  #actedAt = -DOUBLE_TAP_MS;
  #autoPass = 0;
  #game;
  #feed;
  #hand;
  #party;
  #redraw;
  #controls;

  /**
   * @param {import("./define-game.js").Game} game
   * @param {import("./feed.js").Feed} feed
   * @param {import("./hand.js").Hand} hand
   * @param {import("../company/party.js").Party | null} party
   * @param {() => void} redraw
   */
  constructor(game, feed, hand, party, redraw) {
    this.#game = game;
    this.#feed = feed;
    this.#hand = hand;
    this.#party = party;
    this.#redraw = redraw;
    const shortcuts = { hint: "G", [game.moves.pass ?? ""]: "B" };
    this.#controls = new Controls(["hint", ...game.moves.buttons, "skip"], shortcuts, (name) => this.press(name));
  }

  /** @param {import("./types.js").Reply} reply */
  receive(reply) {
    if (reply.type === "hints" && this.#feed.isAt(reply)) {
      this.#hints = new Hints(reply);
      this.#hint();
    }
    if (reply.type === "checked") this.#checked(reply);
    if (reply.type === "refused" && reply.code !== "stale") {
      this.waiting = false;
      const key = `refused.${reply.code}`;
      this.#complain(say(hasPhrase(key) ? key : "refused.other"));
    }
  }

  /** @param {import("./feed.js").Update} update */
  follow({ old, news, newTurn, wasOffline }) {
    this.waiting = false;
    if (!old) this.#hand.clear();
    if (this.#game.hand.dropsSelection(news)) this.#hand.select([]);
    if (newTurn || wasOffline) this.forgetNote();
    if (!newTurn) return;
    this.#hints = null;
    for (const box of findAll("dialog[open].about-a-move")) /** @type {HTMLDialogElement} */ (box).close();
  }

  forgetNote() {
    this.#note = "";
  }

  draw() {
    const [{ state }, { pass, passesAutomatically }] = [this.#feed, this.#game.moves];
    this.#drawControls();
    clearTimeout(this.#autoPass);
    // A pass made by the page would hide that its reader is away.
    if (!state || !pass || this.waiting || this.#note || this.#party?.timedOut || !passesAutomatically(state)) return;
    this.#autoPass = later(() => this.#sendMove("move", pass), AUTO_PASS_MS);
  }

  /** @param {string} name a button's; without one, the main button */
  async press(name = this.#verdict().main) {
    const [action, before] = [this.#verdict().moves[name], this.#feed.state];
    if (!action || this.waiting || (name !== "hint" && this.justActed)) return;
    if ("reason" in action) return this.#complain(action.reason);
    if ("act" in action) {
      action.act();
      return this.#redraw();
    }
    if ("send" in action) return action.send === "wait" ? this.#ask("wait") : this.act("skip");
    if (action.complete && this.#party) this.#ask("count");
    const question = action.complete ?? (action.move === this.#hints?.shown ? undefined : action.check);
    const move = question ? await question() : action.move;
    if (!move || !this.#feed.isAt(before)) return;
    this.#checking = move;
    this.#sendMove(this.#tutored && move !== this.#hints?.best ? "check" : "move", move);
  }

  get justActed() {
    return performance.now() - this.#actedAt < DOUBLE_TAP_MS;
  }

  /** @param {"skip" | "new_deal"} type */
  act(type) {
    const { state, offline, send } = this.#feed;
    if (!state || offline) return;
    send({ type, deal: state.deal });
    this.#acted(!(this.#party && type === "new_deal")); // among people, a new deal may be a long time coming
  }

  /** @param {string[]} cards */
  select(cards) {
    this.#hand.select(cards);
    this.selected();
  }

  /** @param {string} note why a hint has lifted them, if one has */
  selected(note = "") {
    if (!note) this.#hints?.putAway();
    this.#note = note;
    this.#actedAt = -DOUBLE_TAP_MS;
    this.#drawControls();
    if (this.#feed.state) this.#game.mat.drawSelection(this.#feed.state, this.#hand.selected);
    this.announceStatus();
  }

  announceStatus() {
    const { title, text } = this.#verdict();
    announce([title, text].filter(Boolean).join(". "));
  }

  get #tutored() {
    const [{ name }, { source, afterResult }] = [this.#game, this.#game.mode];
    return prefs.tutor && gameInfo(name).coach && !source && !afterResult && !this.#party;
  }

  #drawControls() {
    this.#controls.draw(this.#verdict());
  }

  /** @returns {MovePrompt} */
  #verdict() {
    const [{ state, offline }, { source }] = [this.#feed, this.#game.mode];
    if (!state) {
      return { text: say("connecting"), moves: {}, main: "" };
    }
    const verdict = this.#game.moves.prompt(state, this.#hand.selected);
    const hint = state.scene.legal.length ? { act: () => this.#hint() } : { reason: say("refused.not_your_turn") };
    if (verdict.main && verdict.main !== "next" && !source) verdict.moves.hint = hint;
    if (this.#party) this.#party.amend(verdict, state);
    else if (!state.in_play && !state.over && !source)
      Object.assign(verdict, { moves: { skip: { send: "skip" } }, main: "skip" });
    const hinted = this.#hints?.shown;
    if (hinted) verdict.advised = hinted in verdict.moves ? hinted : undefined;
    if (this.#note) verdict.text = this.#note;
    if (hinted && this.#note.length > 30) verdict.title = ""; // its reason needs both lines
    if (offline || this.waiting) {
      for (const name in verdict.moves) verdict.moves[name] = { reason: offline && say("offline") };
    }
    return verdict;
  }

  #hint() {
    if (!this.#hints) return this.#ask("hint");
    const { move, note } = this.#hints.next(this.#game, this.#feed.state?.scene.legal.length === 1);
    this.#hand.select(this.#game.moves.cardsOf(move));
    this.selected(note);
  }

  /** @param {import("../shared/protocol.js").Checked} answer the tutor's */
  async #checked(answer) {
    const goOn = !answer.costly || (await thinkAgain(this.#game, answer.costly));
    if (!this.#feed.isAt(answer)) return;
    this.waiting = false;
    if (goOn) this.#sendMove("move", this.#checking);
    else this.#redraw();
  }

  /** @param {"hint" | "wait" | "count"} type one that leaves the reader free to move meanwhile */
  #ask(type) {
    const { state, offline, send } = this.#feed;
    if (state && !offline) send({ type, deal: state.deal, turn: state.turn });
  }

  /**
   * @param {"move" | "check"} type
   * @param {string} move
   */
  #sendMove(type, move) {
    const { state, offline, send } = this.#feed;
    if (!state || offline) return;
    if (move === this.#game.moves.pass) this.#hand.select([]);
    send({ type, deal: state.deal, turn: state.turn, move });
    this.#acted(true);
  }

  /** @param {boolean} waiting */
  #acted(waiting) {
    [this.#actedAt, this.waiting] = [performance.now(), waiting];
    this.#drawControls();
  }

  /** @param {string} reason */
  #complain(reason) {
    this.#note = reason;
    this.#drawControls();
    shake(find("#status"));
    sound("refuse");
    announce(reason);
  }
}
