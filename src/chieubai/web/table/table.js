import { Party } from "../company/party.js";
import { find, findAll } from "../shared/dom.js";
import { prefs, remember } from "../shared/prefs.js";
import { Rulebook } from "../shared/rulebook.js";
import { rememberTable } from "../shared/way-back.js";
import { hasPhrase, inEachLanguage, loadPhrases, say } from "../shared/words.js";
import { Hints, thinkAgain } from "./advice.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Hand } from "./hand.js";
import { watchKeys } from "./keys.js";
import { announce, drawLog, spoken } from "./log.js";
import { drawSettings, setUpMenu } from "./menu.js";
import { moment, shake } from "./motion.js";
import { showDealing, showNews } from "./news.js";
import { Order } from "./order.js";
import { Redeal } from "./redeal.js";
import { hideResult, showResult } from "./result.js";
import { RulesSheet } from "./rules.js";
import { drawSeats } from "./seats.js";
import { sound } from "./sound.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Verdict} Verdict */

const SHARED = location.pathname.endsWith("/table");
const DOUBLE_TAP_MS = 500;
const AUTO_PASS_MS = 700;
const LAST_LOOK_MS = 1700;
/** So that the second half of a double tap, or of a double Enter, finds no Next deal to press. */
const AFTER_SKIP_MS = 800;
const SETTLING = ["ended", "paid"];
// The table refuses these by closing the connection, so they stand in for "offline".
const SHUT_OUT = ["no_cookie", "damaged", "too_many_pages", "server_full", "too_many_connections", "not_saved"];

/** @param {Game} game */
export async function openTable(game) {
  const own = [`${game.name}/cards.json`, `${game.name}/phrases.json`, `${game.name}/reasons.json`];
  const files = ["table/phrases.json", ...own, ...(game.files ?? [])];
  if (SHARED) files.push("company/phrases.json");
  const [book] = await Promise.all([Rulebook.of(game.name), loadPhrases(...files)]);
  if (!SHARED && !game.path) rememberTable("");
  new Table(game, book);
}

/** Joins the server's states to the page, and the reader's presses to the server. It knows no rules. */
class Table {
  /** @type {State | null} */
  #state = null;
  /** @type {Hints | null} */
  #hints = null;
  /** @type {string} a phrase that replaces the status line's text until something changes */
  #note = "";
  /** @type {string} the phrase for why there is no connection */
  #offline = "";
  #waiting = false;
  #arrived = false;
  /** The move that the tutor is looking at. */
  #checking = "";
  #actedAt = -DOUBLE_TAP_MS;
  #resultAt = 0;
  #timer = 0;
  #game;
  #hand;
  #order;
  #controls;
  #connection;
  #rules;
  #party;
  #redeal;
  #book;

  /**
   * @param {Game} game
   * @param {Rulebook} book
   */
  constructor(game, book) {
    this.#game = game;
    this.#order = new Order(game);
    this.#controls = new Controls(["hint", ...game.buttons, "skip"], (name) => this.#press(name));
    this.#hand = new Hand(
      game.deck,
      () => this.#selected(),
      (cards) => this.#state && this.#order.keep(this.#state, cards),
    );
    this.#party = SHARED
      ? new Party(
          book,
          (message) => this.#connection.send(message),
          () => this.#draw(),
        )
      : null;
    this.#redeal = new Redeal(this.#party);
    this.#book = book;
    document.body.classList.toggle("still", Boolean(game.source));
    this.#connection =
      game.source?.((message) => this.#receive(message)) ??
      new Connection(
        `/ws/${SHARED ? "table" : (game.path ?? game.name)}`,
        (message) => this.#receive(message),
        () => {
          if (!this.#offline) this.#showSaved();
          this.#offline ||= SHUT_OUT.some((code) => this.#note === say(`refused.${code}`)) ? this.#note : "offline";
          this.#draw();
        },
        this.#party?.greeting,
      );
    const changeRules = (/** @type {string} */ rules) => this.#connection.send({ type: "settings", rules });
    this.#rules = new RulesSheet(book, changeRules, () => this.#newDeal());
    setUpMenu(
      game.comforts,
      (changes) => this.#connection.send({ type: "settings", ...changes }),
      () => this.#draw(),
    );
    watchKeys(this.#hand, {
      enter: () => this.#press(this.#verdict().main),
      pass: () => this.#press("pass"),
      hint: () => this.#press("hint"),
      sort: () => this.#sort(),
      clear: () => this.#select([]),
    });
    find("#sort").addEventListener("click", () => this.#sort());
    find("#new-deal").addEventListener("click", () => this.#newDeal());
    inEachLanguage(() => {
      this.#note = "";
      this.#draw();
    });
  }

  /** @param {any} message */
  #receive(message) {
    this.#party?.receive(message);
    if (message.type === "company" && !message.started) this.#offline = "";
    if (message.type === "company" || message.type === "clock") this.#draw();
    if (message.type === "state" && message.game.startsWith(this.#game.name)) this.#update(message);
    if (message.type === "hints" && message.deal === this.#state?.deal && message.turn === this.#state?.turn) {
      this.#hints = new Hints(message);
      this.#hint();
    }
    if (message.type === "checked") this.#checked(message);
    if (message.type === "refused" && message.code !== "stale") {
      this.#waiting = false;
      this.#showSaved();
      const key = `refused.${message.code}`;
      this.#complain(say(hasPhrase(key) ? key : "refused.other"));
    }
  }

  #showSaved() {
    this.#rules.showSaved();
    this.#party?.showSaved();
  }

  /** @param {State} state */
  #update(state) {
    const first = !this.#arrived;
    this.#arrived = true;
    if (first && this.#game.arrived?.((message) => this.#connection.send(message), state)) return;
    const old = this.#state?.deal === state.deal ? this.#state : null;
    const following = Boolean(old && state.turn - old.turn <= 1 && !this.#offline);
    state.events = [...(old?.events.slice(0, state.first_event) ?? []), ...state.events];
    const news = state.events.slice(old?.events.length ?? 0);
    const dealing = !old && !state.moved && (state.turn === 0 || Boolean(this.#state && !this.#offline));
    const moved = state.turn !== old?.turn;
    const from = this.#hand.boxes();
    const fromResult = find("#result").contains(document.activeElement);
    if (!old) this.#hand.clear();
    if (!old) hideResult();
    if (moved) this.#hints = null;
    if (moved) for (const box of findAll("dialog[open].about-a-move")) /** @type {HTMLDialogElement} */ (box).close();
    if (news.some(({ event }) => event === "outbid")) this.#hand.select([]);
    if (moved || this.#offline) this.#note = "";
    const lastLook = following || dealing ? LAST_LOOK_MS : old ? AFTER_SKIP_MS : 0;
    if (state.over && !old?.over) this.#resultAt = performance.now() + lastLook;
    [this.#state, this.#offline, this.#waiting] = [state, "", false];
    this.#draw();
    if (fromResult && !state.over) this.#hand.focus();
    if (dealing) showDealing(state, this.#hand);
    if (following || dealing) showNews(this.#game, state, news, from);
    else if (old)
      announce(...news.filter(({ event }) => SETTLING.includes(event)).map((e) => spoken(this.#game, state, e)));
    if (moved && state.scene.legal.length && !this.#game.source) {
      if (!(this.#party && state.scene.offer)) sound("turn"); // the whole room would hear who could claim
      this.#announceStatus();
    }
  }

  #draw() {
    const state = this.#state;
    find("#offline").textContent = this.#offline === "offline" ? say("offline") : this.#offline;
    document.title = `${state?.scene.legal.length && !this.#game.source ? `${say("your_turn")} · ` : ""}${say("title")} · Chiếu Bài`;
    this.#controls.draw(this.#verdict());
    clearTimeout(this.#timer);
    document.body.classList.toggle("offline", Boolean(this.#offline));
    for (const setting of findAll("#levels, #paces, #rule-form")) setting.inert = Boolean(this.#offline);
    this.#party?.draw(state, Boolean(this.#offline));
    const company = this.#party?.company;
    document.body.classList.toggle("guest", this.#party?.hosting === false);
    if (company?.started === false) this.#drawRules(company.settings.rules, company.settings.rules);
    if (!state) return;
    document.body.classList.toggle("watching", state.seat < 0);
    this.#drawRules(state.rules, state.settings.rules);
    this.#redeal.draw(state);
    drawSettings(state.settings);
    drawSeats(this.#game, state, (seat) => this.#party?.standIn(seat) ?? "");
    this.#game.drawCentre(state, (cards) => this.#select(cards));
    this.#hand.oneAtATime = this.#game.oneAtATime?.(state) ?? false;
    this.#hand.draw(this.#order.groups(state), this.#game.marked(state));
    this.#game.drawSelection?.(state, this.#hand.selected);
    this.#controls.draw(this.#verdict());
    drawLog(this.#game, state);
    if (state.over && !this.#game.source) {
      const nextDeal = this.#party?.mayDeal === false ? null : () => this.#newDeal();
      const show = () => showResult(this.#game, state, nextDeal, this.#party?.nextDeal ?? "");
      this.#timer = setTimeout(show, this.#resultAt - performance.now());
      return;
    }
    hideResult();
    if (this.#game.passesByItself(state) && !this.#party?.mustAnswerInPerson(state) && !this.#waiting && !this.#note) {
      this.#timer = setTimeout(() => this.#send({ type: "move", move: "pass" }), AUTO_PASS_MS);
    }
  }

  /**
   * @param {string} rules in force
   * @param {string} chosen for the next deal
   */
  #drawRules(rules, chosen) {
    const { name, path, source, fixedRules } = this.#game;
    const own = source || fixedRules ? null : { book: this.#book, rules: chosen };
    const next = this.#party ? this.#party.nextRules : own;
    this.#rules.draw(rules, next, Boolean(fixedRules));
    const theirs = next?.book === this.#book ? next.rules : rules;
    if (!path && prefs[`rules.${name}`] !== theirs) remember({ [`rules.${name}`]: theirs }); // for How to play
  }

  /** @returns {Verdict} */
  #verdict() {
    const state = this.#state;
    if (!state) {
      const unready = ["hint", ...this.#game.buttons]
        .filter((name) => name !== "wait")
        .map((name) => [name, { reason: say("connecting") }]);
      return { text: say("connecting"), moves: Object.fromEntries(unready), main: "" };
    }
    const verdict = this.#game.judge(state, this.#hand.selected);
    const hint = state.scene.legal.length ? { act: () => this.#hint() } : { reason: say("refused.not_your_turn") };
    if (verdict.main !== "next" && !this.#game.source) verdict.moves.hint = hint;
    if (this.#party) this.#party.amend(verdict, state);
    else if (!state.in_play && !state.over && !this.#game.source)
      Object.assign(verdict, { moves: { skip: { send: "skip" } }, main: "skip" });
    const hinted = this.#hinted() ?? "";
    if (hinted in verdict.moves) verdict.advised = hinted;
    else if (hinted) verdict.advised = undefined;
    if (this.#note) verdict.text = this.#note;
    if (hinted && this.#note.length > 30) verdict.title = ""; // its reason needs both lines
    if (this.#offline || this.#waiting) {
      for (const name in verdict.moves) verdict.moves[name] = { reason: this.#offline ? say("offline") : "" };
    }
    return verdict;
  }

  /** @param {string} name */
  async #press(name) {
    const [offer, before] = [this.#verdict().moves[name], this.#state];
    if (!offer || this.#waiting || (name !== "hint" && this.#justActed())) return;
    if ("reason" in offer) return this.#complain(offer.reason);
    if ("act" in offer) {
      offer.act();
      return this.#draw();
    }
    if ("send" in offer) return this.#send({ type: offer.send });
    if (offer.complete && this.#party) this.#connection.send({ type: "count", deal: before?.deal, turn: before?.turn });
    const question = offer.complete ?? (offer.move === this.#hinted() ? undefined : offer.check);
    const move = question ? await question() : offer.move;
    if (!move || this.#state?.deal !== before?.deal || this.#state?.turn !== before?.turn) return;
    const tutored =
      prefs.tutor && !this.#game.source && !this.#game.afterResult && !this.#party && move !== this.#hints?.best;
    this.#checking = move;
    this.#send({ type: tutored ? "check" : "move", move });
  }

  /** @param {any} answer the tutor's */
  async #checked({ deal, turn, costly, judged }) {
    if (!judged) moment(say("tutor.unjudged"), "note");
    const goOn = !costly || (await thinkAgain(this.#game, costly));
    if (deal !== this.#state?.deal || turn !== this.#state?.turn) return;
    this.#waiting = false;
    if (goOn) this.#send({ type: "move", move: this.#checking });
    else this.#draw();
  }

  #hinted() {
    return this.#hints?.shown;
  }

  #justActed() {
    return performance.now() - this.#actedAt < DOUBLE_TAP_MS;
  }

  /** @param {{type: string, move?: string}} message */
  #send(message) {
    if (!this.#state || this.#offline) return;
    const changesState = !["hint", "wait"].includes(message.type) && !(this.#party && message.type === "new_deal");
    if (message.type !== "hint" && message.type !== "wait") this.#actedAt = performance.now();
    if (message.move === "pass") this.#hand.select([]);
    this.#waiting = changesState;
    this.#connection.send({ deal: this.#state.deal, turn: this.#state.turn, ...message });
    this.#controls.draw(this.#verdict());
  }

  #hint() {
    if (!this.#hints) return this.#send({ type: "hint" });
    const { move, note } = this.#hints.next(this.#game, this.#state?.scene.legal.length === 1);
    this.#hand.select(this.#game.cardsOf(move));
    this.#selected(note);
  }

  /** @param {string[]} cards */
  #select(cards) {
    this.#hand.select(cards);
    this.#selected();
  }

  #selected(note = "") {
    if (!note) this.#hints?.putAway();
    this.#note = note;
    this.#actedAt = -DOUBLE_TAP_MS;
    if (this.#state) this.#game.drawSelection?.(this.#state, this.#hand.selected);
    this.#controls.draw(this.#verdict());
    this.#announceStatus();
  }

  /** @param {string} reason */
  #complain(reason) {
    this.#note = reason;
    this.#controls.draw(this.#verdict());
    shake(find("#status"));
    sound("refuse");
    announce(reason);
  }

  #announceStatus() {
    const { title, text } = this.#verdict();
    announce([title, text].filter(Boolean).join(". "));
  }

  #sort() {
    if (!this.#state) return;
    this.#order.sort(this.#state);
    this.#draw();
    announce(say(prefs[this.#game.sortPref] ? "sorted.grouped" : "sorted.plain"));
  }

  async #newDeal() {
    const state = this.#state;
    if (!state || this.#waiting || (this.#justActed() && state.turn === 0)) return;
    if (state.over && find("#result").hidden) {
      this.#resultAt = 0; // nobody should miss a result that they haven't seen
      return this.#draw();
    }
    if (!this.#game.path && !(await this.#redeal.ask(state))) return;
    if (this.#state?.deal === state.deal) this.#send({ type: "new_deal" });
  }
}
