// Draws the counter, which scores a hand of real cards. The server does the counting, and the page's address holds the
// hand.

import { SelectedRules } from "../../web/pages/selected-rules.js";
import { button, el, fill, findAll } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { address, go } from "../../web/shared/navigation.js";
import { prefs, savePrefs } from "../../web/shared/prefs.js";
import { getApi } from "../../web/shared/request.js";
import { later } from "../../web/shared/screen-lifetime.js";
import { shareField } from "../../web/shared/sharing.js";
import { openPage } from "../../web/shared/text-page.js";
import { cardNames, chip, deck, deckGrid } from "./cards.js";
import { claimCheck, details, headline, readBack } from "./counter-answer.js";
import { CounterHand } from "./counter-hand.js";
import { isTraditional } from "./variants.js";

const STALE_MS = 1000;
// One more than a hand may have, so that a longer text is refused and not counted in part.
const MAX_SENT = 1001;
const NO_CARDS = { held: "", laid: [], taken: "" };

const field = (/** @type {string} */ tag, attributes = {}) =>
  /** @type {HTMLInputElement} */ (
    el(tag, { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes })
  );

export async function open() {
  const files = [...deck.files, "tusac/pages.css", "tusac/counter.json"];
  await openPage(files, (draw) => draw(), SelectedRules.of("tusac", prefs.counterRules).then(counter));
}

/**
 * Creates the counter's fields and buttons.
 * @param {SelectedRules} selectedRules
 * @returns {() => HTMLElement[]} a function that draws the page
 */
function counter(selectedRules) {
  const hand = new CounterHand();
  const typed = field("textarea", { id: "typed", rows: 2 });
  const claimed = field("input", { id: "claimed", inputmode: "numeric", maxlength: 3 });
  const [link, understood] = [el("div"), el("div.understood")];
  const [pad, held, marking] = [el("div.pad"), el("div.held"), el("p.buttons.marking")];
  const [answerLine, workings, check] = [
    el("p.verdict", { role: "status" }),
    el("div"),
    el("div", { "aria-live": "polite" }),
  ];
  const howToPlay = el("a.button");
  /** The score sheet that is waiting for this hand, if one is. */
  const sheet = location.hash;
  let asked = 0;
  /** Whether the typed text says something that the cards on show don't: it is new, or has a fault. */
  let unread = true;

  typed.value = new URLSearchParams(location.search).get("hand") ?? "";
  typed.addEventListener("input", () => {
    unread = true;
    count();
  });
  claimed.addEventListener("input", () => count());

  /** Sends the hand to the server, and shows its answer. */
  async function count() {
    const [mine, query] = [++asked, { hand: [...typed.value].slice(0, MAX_SENT).join(""), rules: selectedRules.text }];
    const wanted = () => mine === asked;
    // An answer that is slow to come must not leave the last hand's on show.
    const timer = later(
      () => wanted() && [answerLine, workings, check, ...(unread ? [understood] : [])].map((part) => fill(part)),
      STALE_MS,
    );
    const [answer, read] = await Promise.all([
      getApi("tusac/score", { ...query, claimed: claimed.value }, wanted),
      unread && getApi("tusac/read", query, wanted),
    ]);
    clearTimeout(timer);
    if (!wanted()) return;
    if (read) {
      unread = Boolean(read.code);
      hand.load(unread ? NO_CARDS : read);
      drawEntry();
      // A hand that was tapped in is already on show, card for card.
      fill(understood, !unread && query.hand !== hand.text && readBack(read.items));
    }
    fill(
      answerLine,
      headline(answer),
      !answer.code && el("span.small", {}, selectedRules.book.describe(selectedRules.text)),
    );
    // In this page's place, or Back would offer the hand again for the next deal.
    const sendToSheet = () => go(`/sheet?${new URLSearchParams({ hand: typed.value })}${sheet}`, { replace: true });
    if (sheet && answer.payment) answerLine.append(button(".button.main", {}, sendToSheet, say("count.to_sheet")));
    fill(workings, details(answer, selectedRules.text, hand.winning));
    howToPlay.setAttribute("href", address(selectedRules.book.page(selectedRules.text)));
    fill(check, claimCheck(answer));
    history.replaceState(null, "", `?${new URLSearchParams(query)}${sheet}`);
    fill(link, shareField(location.href.split("#")[0], { id: "link", label: say("count.link"), folded: true }));
  }

  /**
   * Creates a button that changes the hand, and then counts it again.
   * @param {string} spec
   * @param {Record<string, string | undefined>} attributes
   * @param {() => void} change
   * @param {...import("../../web/shared/dom.js").Child} content
   */
  function edit(spec, attributes, change, ...content) {
    const made = el(spec, { type: "button", ...attributes }, ...content);
    made.addEventListener("click", () => {
      if (made.getAttribute("aria-disabled") === "true") return;
      const [before, place] = [hand.text, findAll(".entry button").indexOf(made)];
      change();
      drawEntry();
      findAll(".entry button")[place]?.focus({ preventScroll: true });
      if (!unread && hand.text === before && hand.text) return;
      if (!unread) typed.value = hand.text;
      fill(understood);
      count();
    });
    return made;
  }

  /**
   * Adds a tapped card. Typed text that hasn't been read is added to, and never replaced; the card goes on a new line,
   * so that it takes no count from that text.
   * @param {string} card
   */
  function add(card) {
    if (unread) typed.value = `${typed.value.trimEnd()}\n${card}`.trim();
    else hand.add(card);
  }

  function clear() {
    unread = false;
    hand.load(NO_CARDS);
  }

  function rulesChanged() {
    savePrefs({ counterRules: selectedRules.text });
    drawEntry();
    count();
  }

  function drawEntry() {
    const { cards, chosen } = hand;
    const spent = (/** @type {string} */ card) =>
      cards.length >= 21 || cards.filter((other) => other === card).length >= 4;
    const adder = (/** @type {string} */ card) => {
      const attributes = { "data-add": card, "aria-label": deck.name(card), "aria-disabled": String(spent(card)) };
      return edit("button", attributes, () => add(card), chip(card));
    };
    fill(pad, deckGrid(adder));
    const put = (/** @type {string} */ group, /** @type {string} */ key, /** @type {number} */ index) =>
      edit(
        "button.put",
        { title: say("count.pick_up", { cards: cardNames(group) }) },
        () => hand.pickUp(index),
        deck.row(group),
        say(key),
      );
    fill(
      held,
      hand.held.map((card, index) => {
        const attributes = {
          "data-card": card,
          "aria-label": deck.name(card),
          "aria-pressed": String(chosen.has(index)),
        };
        return edit("button", attributes, () => chosen.delete(index) || chosen.add(index), chip(card));
      }),
      hand.laid.map(({ cards: group, taken }, index) => put(group, taken ? "count.taken" : "count.dealt", index)),
      hand.winning && put(hand.winning, "count.winning", -1),
      hand.held.includes(hand.drawn) && el("p.small.drawn", {}, `${say("count.drawn")}: ${cardNames(hand.drawn)}`),
    );
    const action = (/** @type {string} */ key, /** @type {boolean} */ able, /** @type {() => void} */ change) =>
      edit("button.button", { "aria-disabled": String(!able) }, change, say(key));
    fill(
      marking,
      action("count.winning", chosen.size === 1, () => hand.markWinning(true)),
      !isTraditional(selectedRules.text) && action("count.drawn", chosen.size === 1, () => hand.markWinning(false)),
      action("count.taken", chosen.size > 0, () => hand.lay(true)),
      action("count.dealt", chosen.size === 4, () => hand.lay(false)),
      action("count.remove", chosen.size > 0, () => hand.remove()),
      action("count.clear", true, clear),
    );
  }

  return () => {
    drawEntry();
    count();
    held.dataset.empty = say("count.none_yet");
    typed.placeholder = say("count.type.example");
    fill(howToPlay, say("how_to_play"));
    return [
      el(
        "article.sheet.without-tabs",
        {},
        el("h1", {}, say("count")),
        sheet && button(".button", {}, () => go(`/sheet${sheet}`, { replace: true }), say("count.back_to_sheet")),
        el("label.option", {}, say("count.type"), typed),
        el("details", {}, el("summary", {}, say("count.type.how")), el("p.small", {}, say("count.type.about"))),
        el(
          "div.entry",
          {},
          el("div", {}, el("p", {}, say("count.about")), pad),
          el("div", {}, el("p", {}, say("count.mark")), held, marking),
        ),
        understood,
        answerLine,
        workings,
        el("label.option", {}, say("claim"), claimed),
        check,
        el("h2", {}, say("rules")),
        selectedRules.unknown && el("p.fault", {}, say("rules.unknown", { rules: selectedRules.unknown })),
        selectedRules.form(rulesChanged, ["players", "count", "khui", "threes"]),
        el("h2", {}, say("count.link")),
        link,
        el("p", {}, howToPlay),
      ),
    ];
  };
}
