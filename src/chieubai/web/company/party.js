// A table with other people: the way in, the clock, agreeing to deal again, and what is said across the mat.

import { go, pathOf } from "../shared/address.js";
import { el, fill, find } from "../shared/dom.js";
import { tool } from "../shared/frame.js";
import { Rulebook } from "../shared/rulebook.js";
import { listen, onLeave } from "../shared/screen.js";
import { sheet } from "../shared/sheet.js";
import { rememberTable } from "../shared/way-back.js";
import { say } from "../shared/words.js";
import { extendGame } from "../table/define-game.js";
import { announce } from "../table/log.js";
import { flash, moment } from "../table/motion.js";
import { sound } from "../table/sound.js";
import { PeopleSheet } from "./people.js";
import { RatedNote } from "./rated.js";

/** @typedef {import("../shared/protocol.js").CompanyState} Company */
/** @typedef {import("../shared/protocol.js").Message} Message */

/** @type {import("../shared/protocol.js").Say["phrase"][]} */
const PHRASES = ["hello", "well_played", "thanks", "oops", "your_turn", "one_more", "bye", "laugh", "wow", "cry"];
const SENT_AWAY = ["name_needed", "no_table", "removed", "table_full", "too_many_guesses"];
const KEPT_OUT = ["banned", "kept_apart"];

/**
 * The rules, a lesson or a review open in a new tab, so that the reader keeps their seat in this one.
 * @param {Event} click
 */
function openElsewhere({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (link && pathOf(link) !== "/") Object.assign(link, { target: "_blank", rel: "opener" }); // it inherits the way back
}

export const files = () => ["company/phrases.json", "company/company.css"];

/** @type {import("../table/define-game.js").ModeScript["adapt"]} */
export function adapt(game) {
  /** @type {Party | undefined} */
  let party;
  const rated = new RatedNote();
  return extendGame(game, {
    mode: {
      multiplayer(book, send, redraw) {
        party = new Party(book, send, redraw);
        return party;
      },
      resultNote: (state) => (party?.company?.public && state.seat >= 0 ? rated.about(state) : undefined),
    },
  });
}

export class Party {
  /** @type {Company | null} */
  company = null;
  /** @type {import("../shared/protocol.js").TimeLeft | null} */
  #clock = null;
  #over = false;
  #code = location.hash.slice(1);
  #bar = el("div", { id: "clock", role: "timer" });
  #notice = el("div", { id: "notice", role: "status" });
  /** @type {Record<string, Rulebook | null>} by game; null while it is being fetched */
  #books;
  /** @type {(() => void) | null} shows a vote that hasn't been put in front of an open sheet yet */
  #raiseVote = null;
  #game;
  #send;
  #redraw;
  #sheet;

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
    this.#sheet = new PeopleSheet(send);
    document.body.classList.add("shared");
    find("#tools").append(
      tool("open-people", "people", "people", () => this.#sheet.open()),
      tool("open-phrases", "talk", "phrases", () => this.#offerPhrases()),
    );
    find("#mat").append(this.#bar);
    find("#table").append(this.#notice);
    const sheets = new MutationObserver(() => this.#raiseVote?.());
    sheets.observe(document.body, { attributeFilter: ["open"], subtree: true });
    onLeave(() => sheets.disconnect());
    listen(
      window,
      "click",
      ({ target }) => target instanceof Element && target.matches("#deal-now") && this.#sheet.close(),
    );
    listen(window, "click", openElsewhere, true);
    const stir = () => this.timedOut && send({ type: "back" });
    listen(window, "pointerdown", stir);
    listen(window, "keydown", stir);
  }

  /** @returns {import("../shared/protocol.js").Join} */
  get greeting() {
    return { type: "join", code: this.#code };
  }

  get hosting() {
    return this.company?.host === this.company?.you;
  }

  get mayDeal() {
    return this.company?.dealers.includes(this.company.you);
  }

  get timedOut() {
    return this.#you()?.away === "timed_out";
  }

  get nextRules() {
    const { game = "", rules = "" } = this.company?.settings ?? {};
    const book = this.#books[game];
    return book ? { book, rules, fixed: !this.hosting } : null;
  }

  showSaved() {
    this.#sheet.showSaved();
  }

  /** @param {import("../table/types.js").Reply} message */
  receive(message) {
    if (message.type === "state") this.#over = message.over;
    if (message.type === "company") this.#meet(message);
    if (message.type === "clock") this.#startClock(message);
    if (message.type === "said") this.#hear(message);
    if (message.type === "invitation") this.#useCode(message.code);
    if (message.type === "invitation" || message.type === "scores") this.#sheet.receive(message);
    const way = message.type === "refused" && this.#wayOut(message.code);
    if (!way) return;
    rememberTable("");
    go(way, { replace: true });
  }

  /**
   * @param {string} code a refusal's
   * @returns {string} the page that says why the reader is no longer here, if they aren't
   */
  #wayOut(code) {
    if (code === "left" && this.company?.settings.listed && this.company.blocked.length) return "/lobby#apart";
    if (code === "left") return this.company?.public ? "/lobby" : "/";
    if (KEPT_OUT.includes(code) && (this.company?.settings.listed ?? true)) return `/play#${this.#code}`;
    return SENT_AWAY.includes(code) ? `/join#${this.#code}` : "";
  }

  /**
   * What the buttons and the status line do differently among other people.
   * @param {import("../table/types.js").MovePrompt} verdict
   * @param {import("../table/types.js").State} state
   */
  amend(verdict, state) {
    if (!this.company?.settings.hints && verdict.moves.hint) verdict.moves.hint = { reason: say("refused.no_hints") };
    if (this.company?.public) delete verdict.moves.hint;
    if (state.sealed) {
      const mayWait = this.#running(state) && this.#clock?.may_wait;
      verdict.moves.wait = mayWait ? { send: "wait" } : { reason: say("refused.no_waiting") };
    }
    if (state.seat >= 0) return;
    verdict.title = say("watching");
    verdict.text = say(this.#you()?.next_seat === null ? "watching.only" : "watching.next");
  }

  /**
   * @param {number} seat
   * @returns {string} why a CPU is playing for it, if one is
   */
  standIn(seat) {
    const away = this.company?.people.find((person) => person.seat === seat)?.away;
    return away ? say("away.mark") : "";
  }

  /**
   * @param {import("../table/types.js").State | null} state
   * @param {boolean} offline
   */
  draw(state, offline) {
    const [company, you] = [this.company, this.#you()];
    if (!company || !you) return;
    this.#bar.hidden = !state || !this.#running(state);
    this.#sheet.draw(company, this.#books[company.settings.game], `${state?.deal} ${state?.over}`, offline);
    const asking = company.agreed.length > 0 && state && !state.over && !offline;
    const counts = company.settles;
    const key = JSON.stringify([asking && [company.agreed, counts], you.away, you.seat, state?.over, say("people")]);
    if (this.#notice.dataset.showing === key) return;
    this.#notice.dataset.showing = key;
    this.#raiseVote = null;
    document.querySelector("#vote")?.remove();
    if (you.away === "timed_out" && !(company.public && state?.over))
      fill(
        this.#notice,
        el("p", {}, say(you.seat === null ? "away.unseated" : "away.you")),
        this.#button("away.back", { type: "back" }),
      );
    else if (!asking) fill(this.#notice);
    else if (you.seat === null) fill(this.#notice, el("p", {}, say("vote.waiting")));
    else if (company.agreed.includes(you.id)) {
      const waiting = el("p", {}, `${say("vote.waiting")} ${say(counts ? "vote.settles" : "vote.if_they_leave")}`);
      fill(this.#notice, waiting, this.#button("vote.no", { type: "decline" }));
    } else this.#askToAgree(say("vote.asks", { name: this.#name(company.agreed[0]) }), state.deal, counts);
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
    this.#raiseVote = () => {
      if (!document.querySelector("dialog[open]")) return;
      this.#raiseVote = null;
      const box = sheet("vote", question, answers());
      fill(find(".body", box), settles());
      box.showModal();
    };
    this.#raiseVote();
  }

  /** What the result's Next deal button says, once someone has pressed it. */
  get nextDeal() {
    const { agreed = [], you = 0 } = this.company ?? {};
    if (!agreed.length && !this.mayDeal) return say("vote.next.players");
    return agreed.length ? say(agreed.includes(you) ? "vote.next.waiting" : "vote.next.soon") : "";
  }

  /** @param {Company} company */
  #meet(company) {
    if (company.game !== this.#game) return go(`/${company.game}/table#${this.#code}`, { replace: true });
    const before = this.company;
    this.company = company;
    document.body.classList.toggle("public", company.public);
    for (const person of before ? company.people : []) {
      const was = before?.people.find(({ id }) => id === person.id);
      const change = was ? was.away !== person.away && (person.away ?? "back") : "came";
      const playing = person.seat !== null && !this.#over && (change === "dropped" || change === "timed_out");
      if (change && person.id !== company.you)
        this.#note(say(playing ? `news.${change}.seated` : `news.${change}`, { name: person.name }));
    }
    if (before && before.host !== company.host) {
      this.#note(say("news.host", { name: this.#name(company.host), you: this.hosting }));
    }
    if (before?.settings.listed && !company.settings.listed) this.#sheet.renewInvitation();
    rememberTable(`/${this.#game}/table#${this.#code}`, [this.#game, company.settings.game]);
    this.#fetchBook(company.settings.game);
    this.#redraw();
    if (!company.started && !company.public) this.#sheet.open();
    else if (before && !before.started) this.#sheet.close();
  }

  /**
   * Puts the table's present code in the address, since people also invite others by copying that.
   * @param {string} code
   */
  #useCode(code) {
    if (code === this.#code) return;
    this.#code = code;
    history.replaceState(history.state, "", `${location.pathname}${location.search}#${code}`);
  }

  /** @param {string} game */
  async #fetchBook(game) {
    if (game in this.#books) return;
    this.#books[game] = null;
    this.#books[game] = await Rulebook.of(game);
    this.#redraw();
  }

  /** @param {import("../shared/protocol.js").TimeLeft} clock */
  #startClock(clock) {
    this.#clock = clock;
    this.#bar.setAttribute("aria-label", say("clock.left", { count: Math.round(clock.seconds) }));
    fill(this.#bar, el("span"));
    // This is information and not decoration, so it runs with reduced motion too.
    this.#bar.firstElementChild?.animate([{ scale: "1 1" }, { scale: "0 1" }], {
      duration: Math.max(0, clock.seconds * 1000),
      fill: "forwards",
    });
  }

  /** @param {import("../shared/protocol.js").Said} said */
  #hear({ person, phrase }) {
    if (this.company?.blocked.includes(person)) return;
    const text = `${this.#name(person)}: ${say(`phrase.${phrase}`)}`;
    flash(el("p.moment.said", {}, text), find("#moments"), 3500);
    sound("lift");
    announce(text);
  }

  #offerPhrases() {
    const box = sheet("phrases", say("phrases"));
    const buttons = PHRASES.map((phrase) => this.#button(`phrase.${phrase}`, { type: "say", phrase }));
    for (const button of buttons) button.addEventListener("click", () => box.close());
    fill(find(".body", box), buttons);
    box.showModal();
  }

  /** @param {import("../table/types.js").State} state */
  #running({ deal, turn }) {
    return this.#clock?.deal === deal && this.#clock.turn === turn;
  }

  /**
   * @param {string} key
   * @param {Message} message
   */
  #button(key, message) {
    const button = el("button.button", { type: "button" }, say(key));
    button.addEventListener("click", () => this.#send(message));
    return button;
  }

  /** @param {string} text */
  #note(text) {
    moment(text, "note");
    announce(text);
  }

  #you() {
    return this.company?.people.find(({ id }) => id === this.company?.you);
  }

  /** @param {number} id */
  #name(id) {
    return this.company?.people.find((person) => person.id === id)?.name ?? "";
  }
}
