// Turns the player's lifted cards and button presses into moves, with hints and the tutor.

import { gameInfo } from "../shared/app-config.js";
import { find, findAll } from "../shared/dom.js";
import { hasPhrase, say } from "../shared/i18n.js";
import { prefs } from "../shared/prefs.js";
import { later } from "../shared/screen-lifetime.js";
import { shake } from "./animations.js";
import { announce } from "./announcer.js";
import { confirmCostlyMove } from "./coach-advice.js";
import { HintCycle } from "./hint-cycle.js";
import { MoveButtons } from "./move-buttons.js";
import { playSound } from "./sound.js";

/** @typedef {import("./types.js").MovePrompt} MovePrompt */

const ACT_AGAIN_AFTER_MS = 500;
const AUTO_PASS_MS = 700;
const FOLLOW_MS = 450;

/** Keeps the status line and the buttons in step with the lifted cards, and sends the move that the player chooses. */
export class MoveInput {
  /** Whether something has been sent that the server has yet to answer. */
  waiting = false;
  /** @type {HintCycle | null} */
  #hints = null;
  /** Words that replace the status line's text until something changes. */
  #note = "";
  /** The move that the tutor is looking at. */
  #checking = "";
  #actedAt = -ACT_AGAIN_AFTER_MS;
  /** @type {{deal: number, turn: number} | null} when the player last made a move other than a pass */
  #claimedAt = null;
  #autoPass = 0;
  /** @type {{deal: number, turn: number, moves: string[]} | null} the rest of one press's moves, and when they begin */
  #following = null;
  #game;
  #connection;
  #hand;
  #multiplayer;
  #redraw;
  #buttons;

  /**
   * @param {import("./define-game.js").Game} game
   * @param {import("./table-connection.js").TableConnection} connection
   * @param {import("./types.js").HandView} hand
   * @param {import("../multiplayer/shared-table.js").SharedTableClient | null} multiplayer
   * @param {() => void} redraw
   */
  constructor(game, connection, hand, multiplayer, redraw) {
    this.#game = game;
    this.#connection = connection;
    this.#hand = hand;
    this.#multiplayer = multiplayer;
    this.#redraw = redraw;
    const shortcuts = { hint: "G", [game.moves.pass ?? ""]: "B" };
    this.#buttons = new MoveButtons(["hint", ...game.moves.buttons, "skip"], shortcuts, (name) => this.press(name));
  }

  /**
   * Handles the replies that answer the player: hints, the tutor's check, and refusals.
   * @param {import("./types.js").Reply} reply
   */
  receive(reply) {
    if (reply.type === "hints" && this.#connection.isAt(reply)) {
      this.#hints = new HintCycle(reply);
      this.#nextHint();
    }
    if (reply.type === "checked") this.#onTutorAnswer(reply);
    if (reply.type === "refused" && !["stale", "chat_too_long", "no_chat"].includes(reply.code)) {
      this.waiting = false;
      this.#following = null;
      const key = `refused.${reply.code}`;
      this.#showRefusal(say(hasPhrase(key) ? key : "refused.other"));
    }
  }

  /**
   * Drops whatever belonged to the last state: its hints, its note and its open questions.
   * @param {import("./table-connection.js").Update} update
   */
  onUpdate({ state, old, newEvents, newTurn, wasOffline }) {
    // A move that was made on a remembered state is answered after the first live one. Where all move at once, an
    // update may only be someone else's move.
    const isUnanswered = old?.remembered || (state.ready && state.due && !wasOffline);
    this.waiting &&= Boolean(isUnanswered) && !newTurn;
    if (wasOffline) this.#following = null;
    if (!old) this.#hand.clear();
    if (this.#game.hand.dropsSelection(newEvents)) this.#hand.select([]);
    const isChoiceOver = newTurn || (old?.due && !state.due); // a secret move ends no turn
    if (isChoiceOver || wasOffline) this.forgetNote();
    if (isChoiceOver) this.#hints = null;
    this.#sendFollowingMove();
    if (!newTurn) return;
    for (const box of findAll("dialog[open].about-a-move")) /** @type {HTMLDialogElement} */ (box).close();
  }

  /** Sends the next of one press's moves, after a moment in which to see the last. Any surprise drops them all. */
  #sendFollowingMove() {
    const [following, { state }] = [this.#following, this.#connection];
    if (!following || !state || (state.deal === following.deal && state.turn === following.turn - 1)) return;
    const [move, ...rest] = following.moves;
    if (!this.#connection.isAt(following) || !state.scene.legal.includes(move)) {
      this.#following = null;
      return;
    }
    this.waiting = true;
    later(() => {
      if (this.#following !== following) return;
      this.#following = { ...following, turn: following.turn + 1, moves: rest };
      const pressedAt = this.#actedAt;
      this.#sendMove("move", move);
      this.#actedAt = pressedAt; // nothing was pressed for this move, so the next press is no double tap
    }, FOLLOW_MS);
  }

  forgetNote() {
    this.#note = "";
  }

  /** Redraws the buttons, and schedules an automatic pass if the game asks for one. */
  draw() {
    const [{ state }, { pass, passesAutomatically }] = [this.#connection, this.#game.moves];
    this.#drawButtons();
    clearTimeout(this.#autoPass);
    // A pass made by the page would hide that its player is away.
    if (!state || !pass || this.waiting || this.#note || this.#multiplayer?.timedOut || !passesAutomatically(state))
      return;
    this.#autoPass = later(() => this.#sendMove("move", pass), AUTO_PASS_MS);
  }

  /**
   * Does what a button does now, or says why it can't be used.
   * @param {string} name a button's; without one, the main button
   */
  async press(name = this.#prompt().main) {
    const [action, before] = [this.#prompt().moves[name], this.#connection.state];
    if (!action || this.waiting || (name !== "hint" && this.justActed)) return;
    if ("reason" in action) return this.#showRefusal(action.reason);
    if ("act" in action) {
      action.act();
      return this.#redraw();
    }
    if ("send" in action) return action.send === "wait" ? this.#sendRequest("wait") : this.sendAction("skip");
    if (action.complete && this.#multiplayer) this.#sendRequest("count");
    const question = action.complete ?? (action.move === this.#hints?.shown ? undefined : action.check);
    const move = question ? await question() : action.move;
    if (!move || !this.#connection.isAt(before)) return;
    this.#checking = move;
    this.#following =
      before && action.followedBy ? { deal: before.deal, turn: before.turn + 1, moves: action.followedBy } : null;
    // The tutor doesn't question the table's own advice.
    const advised = move === this.#hints?.best || action.followedBy;
    this.#sendMove(this.#tutored && !advised ? "check" : "move", move);
  }

  /** Whether something was sent so recently that another press would be half of a double tap. */
  get justActed() {
    return performance.now() - this.#actedAt < ACT_AGAIN_AFTER_MS;
  }

  /**
   * Asks the table to skip to the end of the deal, or to deal again.
   * @param {"skip" | "new_deal"} type
   */
  sendAction(type) {
    const { state, offline, send } = this.#connection;
    if (!state || offline) return;
    send({ type, deal: state.deal });
    this.#markSent(!(this.#multiplayer && type === "new_deal")); // among people, a new deal may be a long time coming
  }

  /**
   * Lifts these cards, as if the player had.
   * @param {string[]} cards
   */
  select(cards) {
    this.#hand.select(cards);
    this.onSelectionChanged();
  }

  /**
   * Redraws and announces all that depends on the lifted cards.
   * @param {string} note why a hint has lifted them, if one has
   */
  onSelectionChanged(note = "") {
    if (!note) this.#hints?.reset();
    this.#note = note;
    this.#actedAt = -ACT_AGAIN_AFTER_MS;
    this.#drawButtons();
    if (this.#connection.state) this.#game.mat.drawSelection(this.#connection.state, this.#hand.selected);
    this.announceStatus();
  }

  announceStatus() {
    const { title, text } = this.#prompt();
    const stop = /[.!?…]$/.test(title ?? "") ? " " : ". ";
    announce([title, text].filter(Boolean).join(stop));
  }

  get #tutored() {
    const [{ name }, { source, afterResult }] = [this.#game, this.#game.mode];
    return prefs.tutor && gameInfo(name).coach && !source && !afterResult && !this.#multiplayer;
  }

  #drawButtons() {
    this.#buttons.draw(this.#prompt(), (name) => this.#game.moves.label(name, this.#connection.state?.scene));
  }

  /**
   * Returns the game's prompt, with Hint, Skip and any note added, and with every button disabled while a reply is
   * awaited.
   * @returns {MovePrompt}
   */
  #prompt() {
    const [{ state, offline }, { source }] = [this.#connection, this.#game.mode];
    if (!state) {
      return { text: say("connecting"), moves: {}, main: "" };
    }
    const prompt = this.#game.moves.prompt(state, this.#hand.selected, this.#hints?.shown);
    const hint = state.due ? { act: () => this.#nextHint() } : { reason: say("refused.not_your_turn") };
    if (prompt.main && prompt.main !== "next" && !source) prompt.moves.hint = hint;
    if (this.#multiplayer) this.#multiplayer.amendPrompt(prompt, state);
    else if (!state.in_play && !state.over && !source)
      Object.assign(prompt, { moves: { skip: { send: "skip" } }, main: "skip" });
    const hinted = this.#hints?.shown;
    if (hinted) prompt.advised = hinted in prompt.moves ? hinted : undefined;
    if (this.#note) prompt.text = this.#note;
    if (state.remembered && !this.#hand.selected.length)
      Object.assign(prompt, {
        title: say("remembered"),
        text: state.due ? say("remembered.choose") : "",
        tone: undefined,
      });
    if (hinted && this.#note.length > 30) prompt.title = ""; // its reason needs both lines
    if (offline || this.waiting) {
      for (const name in prompt.moves) prompt.moves[name] = { reason: offline && say("offline") };
    }
    return prompt;
  }

  #nextHint() {
    if (!this.#hints) return this.#sendRequest("hint");
    const { move, note } = this.#hints.next(this.#game, this.#connection.state?.scene.legal.length === 1);
    this.#hand.select(this.#game.moves.cardsOf(move));
    this.onSelectionChanged(note);
  }

  /**
   * Sends the move that the tutor has checked, unless it is costly and the player takes it back.
   * @param {import("../shared/protocol.js").MoveChecked} answer
   */
  async #onTutorAnswer(answer) {
    const goOn = !answer.costly || (await confirmCostlyMove(this.#game, answer.costly));
    if (!this.#connection.isAt(answer)) return;
    this.waiting = false;
    if (goOn) this.#sendMove("move", this.#checking);
    else this.#redraw();
  }

  /**
   * Sends a message that leaves the player free to move meanwhile.
   * @param {"hint" | "wait" | "count"} type
   */
  #sendRequest(type) {
    const { state, offline, send } = this.#connection;
    if (state && !offline) send({ type, deal: state.deal, turn: state.turn });
  }

  /**
   * @param {"move" | "check"} type
   * @param {string} move
   */
  #sendMove(type, move) {
    const { state, offline, send } = this.#connection;
    if (!state || offline) return;
    if (move === this.#game.moves.pass) this.#hand.select([]);
    else if (type === "move") this.#claimedAt = { deal: state.deal, turn: state.turn };
    send({ type, deal: state.deal, turn: state.turn, move });
    this.#markSent(true);
  }

  /** Whether the player has claimed the card on offer, and the others have yet to answer. */
  get hasClaimed() {
    return this.#connection.isAt(this.#claimedAt);
  }

  /** @param {boolean} waiting */
  #markSent(waiting) {
    [this.#actedAt, this.waiting] = [performance.now(), waiting];
    this.#drawButtons();
  }

  /** @param {string} reason */
  #showRefusal(reason) {
    this.#note = reason;
    this.#drawButtons();
    shake(find("#status"));
    playSound("refuse");
    announce(reason);
  }
}
