// Runs the table screen, for any game and in any mode.

import { gameInfo } from "../shared/app-config.js";
import { toolButton } from "../shared/app-shell.js";
import { find, findAll } from "../shared/dom.js";
import { inEachLanguage, say, translate } from "../shared/i18n.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { listen } from "../shared/screen-lifetime.js";
import { WakeLock } from "../shared/wake-lock.js";
import { animateUpdate } from "./animate-update.js";
import { showBanner } from "./animations.js";
import { announce } from "./announcer.js";
import { DealEnd } from "./deal-end.js";
import { drawLog } from "./event-log.js";
import { Hand } from "./hand.js";
import { HandOrder } from "./hand-order.js";
import { watchKeys } from "./keyboard.js";
import { drawSideStandings } from "./match-standings.js";
import { MoveInput } from "./move-input.js";
import { isOffer } from "./offer.js";
import { applyPendingRules } from "./pending-rules.js";
import { RulesDialog } from "./rules-dialog.js";
import { drawSeats } from "./seats.js";
import { SettingButtons } from "./setting-buttons.js";
import { playSound } from "./sound.js";
import { TableConnection } from "./table-connection.js";
import { setUpMenu } from "./table-menu.js";

/** @typedef {import("./define-game.js").Game} Game */
/** @typedef {import("./types.js").State} State */

/** Puts the table's parts together, hands each reply to them, and draws the page. It knows no rules. */
export class TableScreen {
  #connection = new TableConnection();
  #hasHadState = false;
  #game;
  #book;
  #order;
  /** @type {import("./types.js").HandView} */
  #hand;
  #multiplayer;
  /** @type {MoveInput} */
  #input;
  #dealEnd;
  #rules;
  #settings;
  #wakeLock = new WakeLock();

  /**
   * @param {Game} game
   * @param {import("../shared/rulebook.js").Rulebook} book
   */
  constructor(game, book) {
    const [connection, draw] = [this.#connection, () => this.#draw()];
    this.#game = game;
    this.#book = book;
    this.#order = new HandOrder(game);
    const changed = () => this.#input.onSelectionChanged();
    const reordered = (/** @type {string[]} */ cards) =>
      connection.state && this.#order.saveCustomOrder(connection.state, cards);
    this.#hand = game.hand.create?.(game, changed, reordered) ?? new Hand(game.deck, changed, reordered);
    this.#multiplayer = game.mode.multiplayer?.(book, connection.send, draw) ?? null;
    this.#input = new MoveInput(game, connection, this.#hand, this.#multiplayer, draw);
    this.#dealEnd = new DealEnd(game, connection, this.#input, this.#multiplayer);
    const newDeal = () => this.#dealEnd.newDeal();
    this.#settings = new SettingButtons(game, connection.send);
    this.#rules = new RulesDialog(
      book,
      this.#settings,
      (rules) => connection.send({ type: "settings", rules }),
      newDeal,
    );
    if (!game.mode.source && !game.mode.fixedRules)
      find("#tools").append(toolButton("new-deal", "deal", "new_deal", newDeal));
    document.body.classList.toggle("fixed-deal", Boolean(game.mode.source));
    game.mat.setUp();
    setUpMenu(game, this.#settings, this.#rules, draw);
    translate();
    watchKeys(this.#hand, {
      enter: () => this.#input.press(),
      pass: () => this.#input.press(game.moves.pass ?? ""),
      hint: () => this.#input.press("hint"),
      sort: () => this.#sort(),
      clear: () => this.#input.select([]),
    });
    listen(window, /** @type {any} */ ("facechosen"), draw);
    find("#sort").addEventListener("click", () => this.#sort());
    const onLost = (/** @type {boolean} */ justNow) => {
      if (justNow) this.#showSaved();
      draw();
    };
    connection.open(game, this.#multiplayer?.joinMessage, (reply) => this.#receive(reply), onLost);
    inEachLanguage(() => {
      this.#input.forgetNote();
      draw();
    });
  }

  /** @param {import("./types.js").Reply} reply */
  #receive(reply) {
    this.#multiplayer?.receive(reply);
    if (reply.type === "company" || reply.type === "clock") this.#draw();
    if (reply.type === "state" && reply.game === this.#game.name) this.#update(reply);
    if (reply.type === "refused" && reply.code !== "stale") this.#showSaved();
    this.#input.receive(reply);
  }

  /** Puts the forms back to what the server has, since a change may have been lost or refused. */
  #showSaved() {
    this.#rules.showSaved();
    this.#multiplayer?.showSaved();
  }

  /** @param {State} state */
  #update(state) {
    const first = !this.#hasHadState;
    this.#hasHadState = true;
    if (first && !this.#game.mode.source) savePrefs({ todaysGame: this.#game.name }); // for the home page's Today
    if (first && this.#game.mode.onFirstState?.(this.#connection.send, state)) return;
    if (first && state.mode === "own" && applyPendingRules(this.#game, this.#connection.send, state)) return;
    const noneShown = !this.#connection.state;
    if (noneShown && this.#game.mode.isWrongDeal?.(this.#connection.send, state)) return;
    const greeting = noneShown && this.#game.mode.greeting?.(state);
    const [update, from] = [this.#connection.acceptState(state), this.#hand.boxes()];
    const fromResult = find("#result").contains(document.activeElement);
    this.#input.onUpdate(update);
    this.#dealEnd.onUpdate(update);
    this.#draw();
    if (fromResult && !state.over) this.#hand.focus();
    animateUpdate(this.#game, update, this.#hand, from);
    if (greeting) showBanner(greeting, "note");
    const justLive = update.newTurn || update.old?.remembered;
    if (justLive && state.due && !state.remembered && !this.#game.mode.source) {
      if (!(this.#multiplayer && isOffer(state))) playSound("turn"); // the whole room would hear who could claim
      this.#input.announceStatus();
    }
  }

  #draw() {
    const { state, offline } = this.#connection;
    const toMove = state?.due && !this.#game.mode.source && !state.remembered;
    document.title = `${toMove ? `${say("your_turn")} · ` : ""}${gameInfo(this.#game.name).title} · Chiếu Bài`;
    find("#offline").textContent = offline;
    document.body.classList.toggle("offline", Boolean(offline));
    document.body.classList.toggle("guest", this.#multiplayer?.hosting === false);
    for (const setting of findAll(".choices, #rule-form")) setting.inert = Boolean(offline);
    this.#multiplayer?.draw(state, offline);
    const room = this.#multiplayer?.room;
    if (room?.started === false) this.#drawRules(room.settings.rules, room.settings.rules);
    this.#input.draw(); // before the hand, which is fitted into the room that the buttons leave
    if (state) this.#drawDeal(state);
  }

  /** @param {State} state */
  #drawDeal(state) {
    const game = this.#game;
    document.body.classList.toggle("remembered", Boolean(state.remembered));
    document.body.classList.toggle("watching", state.seat < 0);
    document.body.classList.toggle("helps-off", Boolean(state.helps_off));
    this.#settings.draw(state);
    this.#wakeLock.hold(!state.over && !game.mode.source, `${state.deal} ${state.turn}`);
    find("#learn").hidden = !(state.mode === "own" && !state.moved && gameInfo(game.name).pages.includes("learn"));
    this.#drawRules(state.rules, state.settings.rules);
    drawSeats(game, state, (seat) => this.#multiplayer?.awayLabel(seat) ?? "");
    const endPause = () => this.#connection.send({ type: "hurry", deal: state.deal, turn: state.turn });
    const mayHurry = !this.#multiplayer && !game.mode.source && !this.#input.hasClaimed;
    game.mat.draw(state, (cards) => this.#input.select(cards), mayHurry ? endPause : undefined);
    this.#multiplayer?.drawClock(state);
    drawSideStandings(state);
    this.#hand.oneAtATime = game.hand.oneAtATime(state);
    this.#hand.draw(this.#order.groups(state), game.hand.marked(state), state);
    this.#input.draw(); // drawing the hand may have changed which cards are lifted
    game.mat.drawSelection(state, this.#hand.selected);
    drawLog(game, state);
    this.#dealEnd.draw(state);
  }

  /**
   * @param {string} rules in force
   * @param {string} chosen for the next deal
   */
  #drawRules(rules, chosen) {
    const [{ name }, { path, source, fixedRules }] = [this.#game, this.#game.mode];
    const own = source || fixedRules ? null : { book: this.#book, rules: chosen };
    const next = this.#multiplayer ? this.#multiplayer.nextRules : own;
    this.#rules.draw(rules, next, Boolean(fixedRules), Boolean(this.#game.mode.noCoins));
    const playersRules = next?.book === this.#book ? next.rules : rules;
    if (!path && prefs[`rules.${name}`] !== playersRules) savePrefs({ [`rules.${name}`]: playersRules }); // for How to play
  }

  #sort() {
    if (!this.#connection.state) return;
    this.#order.sort(this.#connection.state);
    if (this.#game.hand.create) this.#input.select([]); // there the order is the move, so any hint for it has gone
    this.#draw();
    announce(say(prefs[this.#game.hand.sortPreference] ? "sorted.grouped" : "sorted.plain"));
  }
}
