import { find, findAll } from "../shared/dom.js";
import { tool } from "../shared/frame.js";
import { gameInfo } from "../shared/games.js";
import { prefs, remember } from "../shared/prefs.js";
import { inEachLanguage, say, translate } from "../shared/words.js";
import { ScreenLock } from "./awake.js";
import { Ending } from "./ending.js";
import { Feed } from "./feed.js";
import { Hand } from "./hand.js";
import { watchKeys } from "./keys.js";
import { announce, drawLog } from "./log.js";
import { setUpMenu } from "./menu.js";
import { showUpdate } from "./news.js";
import { Order } from "./order.js";
import { RulesSheet } from "./rules.js";
import { drawSeats } from "./seats.js";
import { Settings } from "./settings.js";
import { sound } from "./sound.js";
import { Turn } from "./turn.js";
import { takeChosenWay } from "./way.js";

/** @typedef {import("./define-game.js").Game} Game */
/** @typedef {import("./types.js").State} State */

/** Puts the table's parts together, hands each reply to them, and draws the page. It knows no rules. */
export class Table {
  #feed = new Feed();
  #arrived = false;
  #game;
  #book;
  #order;
  #hand;
  #party;
  /** @type {Turn} */
  #turn;
  #ending;
  #rules;
  #settings;
  #awake = new ScreenLock();

  /**
   * @param {Game} game
   * @param {import("../shared/rulebook.js").Rulebook} book
   */
  constructor(game, book) {
    const [feed, draw] = [this.#feed, () => this.#draw()];
    this.#game = game;
    this.#book = book;
    this.#order = new Order(game);
    this.#hand = new Hand(
      game.deck,
      () => this.#turn.selected(),
      (cards) => feed.state && this.#order.keep(feed.state, cards),
    );
    this.#party = game.mode.multiplayer?.(book, feed.send, draw) ?? null;
    this.#turn = new Turn(game, feed, this.#hand, this.#party, draw);
    this.#ending = new Ending(game, feed, this.#turn, this.#party);
    const newDeal = () => this.#ending.newDeal();
    this.#settings = new Settings(game, feed.send);
    this.#rules = new RulesSheet(book, this.#settings, (rules) => feed.send({ type: "settings", rules }), newDeal);
    if (!game.mode.source && !game.mode.fixedRules)
      find("#tools").append(tool("new-deal", "deal", "new_deal", newDeal));
    document.body.classList.toggle("still", Boolean(game.mode.source));
    game.mat.setUp();
    setUpMenu(game, this.#settings, this.#rules, draw);
    translate();
    watchKeys(this.#hand, {
      enter: () => this.#turn.press(),
      pass: () => this.#turn.press(game.moves.pass ?? ""),
      hint: () => this.#turn.press("hint"),
      sort: () => this.#sort(),
      clear: () => this.#turn.select([]),
    });
    find("#sort").addEventListener("click", () => this.#sort());
    const lost = (/** @type {boolean} */ justNow) => {
      if (justNow) this.#showSaved();
      draw();
    };
    feed.open(game, this.#party?.greeting, (reply) => this.#receive(reply), lost);
    inEachLanguage(() => {
      this.#turn.forgetNote();
      draw();
    });
  }

  /** @param {import("./types.js").Reply} reply */
  #receive(reply) {
    this.#party?.receive(reply);
    if (reply.type === "company" || reply.type === "clock") this.#draw();
    if (reply.type === "state" && reply.game === this.#game.name) this.#update(reply);
    if (reply.type === "refused" && reply.code !== "stale") this.#showSaved();
    this.#turn.receive(reply);
  }

  /** Puts the forms back to what the server has, since a change may have been lost or refused. */
  #showSaved() {
    this.#rules.showSaved();
    this.#party?.showSaved();
  }

  /** @param {State} state */
  #update(state) {
    const first = !this.#arrived;
    this.#arrived = true;
    if (first && this.#game.mode.onFirstState?.(this.#feed.send, state)) return;
    if (first && state.mode === "own" && takeChosenWay(this.#game, this.#feed.send, state)) return;
    const [update, from] = [this.#feed.take(state), this.#hand.boxes()];
    const fromResult = find("#result").contains(document.activeElement);
    this.#turn.follow(update);
    this.#ending.follow(update);
    this.#draw();
    if (fromResult && !state.over) this.#hand.focus();
    showUpdate(this.#game, update, this.#hand, from);
    if (update.newTurn && state.scene.legal.length && !this.#game.mode.source) {
      if (!(this.#party && state.sealed)) sound("turn"); // the whole room would hear who could claim
      this.#turn.announceStatus();
    }
  }

  #draw() {
    const { state, offline } = this.#feed;
    const toMove = state?.scene.legal.length && !this.#game.mode.source;
    document.title = `${toMove ? `${say("your_turn")} · ` : ""}${gameInfo(this.#game.name).title} · Chiếu Bài`;
    find("#offline").textContent = offline;
    document.body.classList.toggle("offline", Boolean(offline));
    document.body.classList.toggle("guest", this.#party?.hosting === false);
    for (const setting of findAll(".choices, #rule-form")) setting.inert = Boolean(offline);
    this.#party?.draw(state, Boolean(offline));
    const company = this.#party?.company;
    if (company?.started === false) this.#drawRules(company.settings.rules, company.settings.rules);
    this.#turn.draw(); // before the hand, which is fitted into the room that the buttons leave
    if (state) this.#drawDeal(state);
  }

  /** @param {State} state */
  #drawDeal(state) {
    const game = this.#game;
    document.body.classList.toggle("watching", state.seat < 0);
    this.#settings.draw(state);
    this.#awake.hold(!state.over && !game.mode.source, `${state.deal} ${state.turn}`);
    find("#learn").hidden = !(state.mode === "own" && !state.moved && gameInfo(game.name).pages.includes("learn"));
    this.#drawRules(state.rules, state.settings.rules);
    drawSeats(game, state, (seat) => this.#party?.standIn(seat) ?? "");
    game.mat.draw(state, (cards) => this.#turn.select(cards));
    this.#hand.oneAtATime = game.hand.oneAtATime(state);
    this.#hand.draw(this.#order.groups(state), game.hand.marked(state));
    this.#turn.draw(); // drawing the hand may have changed which cards are lifted
    game.mat.drawSelection(state, this.#hand.selected);
    drawLog(game, state);
    this.#ending.draw(state);
  }

  /**
   * @param {string} rules in force
   * @param {string} chosen for the next deal
   */
  #drawRules(rules, chosen) {
    const [{ name }, { path, source, fixedRules }] = [this.#game, this.#game.mode];
    const own = source || fixedRules ? null : { book: this.#book, rules: chosen };
    const next = this.#party ? this.#party.nextRules : own;
    this.#rules.draw(rules, next, Boolean(fixedRules), Boolean(this.#game.mode.noCoins));
    const theirs = next?.book === this.#book ? next.rules : rules;
    if (!path && prefs[`rules.${name}`] !== theirs) remember({ [`rules.${name}`]: theirs }); // for How to play
  }

  #sort() {
    if (!this.#feed.state) return;
    this.#order.sort(this.#feed.state);
    this.#draw();
    announce(say(prefs[this.#game.hand.sortPreference] ? "sorted.grouped" : "sorted.plain"));
  }
}
