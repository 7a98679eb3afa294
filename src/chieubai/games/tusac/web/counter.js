// The counter, for a hand of real cards. The server does the counting; the page's address holds the hand.

import { PageRules } from "../../web/pages/page-rules.js";
import { address, go } from "../../web/shared/address.js";
import { button, el, fill, findAll } from "../../web/shared/dom.js";
import { openPage } from "../../web/shared/page.js";
import { prefs, remember } from "../../web/shared/prefs.js";
import { ask } from "../../web/shared/rulebook.js";
import { later } from "../../web/shared/screen.js";
import { sharing } from "../../web/shared/sharing.js";
import { say } from "../../web/shared/words.js";
import { chip, deck, deckGrid, names } from "./cards.js";
import { Entry } from "./entry.js";
import { isTraditional } from "./variants.js";
import { claimCheck, details, headline, readBack } from "./verdict.js";

const STALE_MS = 1000;
// One more than a hand may have, so that a longer text is refused and not counted in part.
const MOST_SENT = 1001;
const NO_CARDS = { held: "", laid: [], taken: "" };

const field = (/** @type {string} */ tag, attributes = {}) =>
  /** @type {HTMLInputElement} */ (
    el(tag, { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes })
  );

export async function open() {
  const files = [...deck.files, "tusac/pages.css", "tusac/counter.json"];
  await openPage(files, (draw) => draw(), PageRules.of("tusac", prefs.counterRules).then(counter));
}

/**
 * @param {PageRules} pageRules
 * @returns {() => HTMLElement[]} what draws it
 */
function counter(pageRules) {
  const entry = new Entry();
  const typed = field("textarea", { id: "typed", rows: 3 });
  const claimed = field("input", { id: "claimed", inputmode: "numeric", maxlength: 3 });
  const [link, understood] = [el("div"), el("div.understood")];
  const [pad, held, marking] = [el("div.pad"), el("div.held"), el("p.buttons.marking")];
  const [verdict, workings, check] = [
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

  async function count() {
    const [mine, query] = [++asked, { hand: [...typed.value].slice(0, MOST_SENT).join(""), rules: pageRules.text }];
    const wanted = () => mine === asked;
    // An answer that is slow to come must not leave the last hand's on show.
    const timer = later(
      () => wanted() && [verdict, workings, check, ...(unread ? [understood] : [])].map((part) => fill(part)),
      STALE_MS,
    );
    const [answer, read] = await Promise.all([
      ask("tusac/score", { ...query, claimed: claimed.value }, wanted),
      unread && ask("tusac/read", query, wanted),
    ]);
    clearTimeout(timer);
    if (!wanted()) return;
    if (read) {
      unread = Boolean(read.code);
      entry.load(unread ? NO_CARDS : read);
      drawEntry();
      // A hand that was tapped in is already on show, card for card.
      fill(understood, !unread && query.hand !== entry.text && readBack(read.items));
    }
    fill(verdict, headline(answer), !answer.code && el("span.small", {}, pageRules.book.describe(pageRules.text)));
    // In this page's place, or Back would offer the hand again for the next deal.
    const handOver = () => go(`/sheet?${new URLSearchParams({ hand: typed.value })}${sheet}`, { replace: true });
    if (sheet && answer.payment) verdict.append(button(".button.main", {}, handOver, say("count.to_sheet")));
    fill(workings, details(answer, pageRules.text, entry.winning));
    howToPlay.setAttribute("href", address(pageRules.book.page(pageRules.text)));
    fill(check, claimCheck(answer));
    history.replaceState(null, "", `?${new URLSearchParams(query)}${sheet}`);
    fill(link, sharing(location.href.split("#")[0], { id: "link", label: say("count.link") }));
  }

  /**
   * @param {string} spec
   * @param {Record<string, string | undefined>} attributes
   * @param {() => void} change
   * @param {...import("../../web/shared/dom.js").Child} content
   */
  function edit(spec, attributes, change, ...content) {
    const made = el(spec, { type: "button", ...attributes }, ...content);
    made.addEventListener("click", () => {
      if (made.getAttribute("aria-disabled") === "true") return;
      const [before, place] = [entry.text, findAll(".entry button").indexOf(made)];
      change();
      drawEntry();
      findAll(".entry button")[place]?.focus({ preventScroll: true });
      if (!unread && entry.text === before && entry.text) return;
      if (!unread) typed.value = entry.text;
      fill(understood);
      count();
    });
    return made;
  }

  /**
   * Text that hasn't been read is added to, and never replaced. On a new line, the card takes no count from it.
   * @param {string} card
   */
  function add(card) {
    if (unread) typed.value = `${typed.value.trimEnd()}\n${card}`.trim();
    else entry.add(card);
  }

  function clear() {
    unread = false;
    entry.load(NO_CARDS);
  }

  function rulesChanged() {
    remember({ counterRules: pageRules.text });
    drawEntry();
    count();
  }

  function drawEntry() {
    const { cards, chosen } = entry;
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
        { title: say("count.pick_up", { cards: names(group) }) },
        () => entry.pickUp(index),
        deck.row(group),
        say(key),
      );
    fill(
      held,
      entry.held.map((card, index) => {
        const attributes = {
          "data-card": card,
          "aria-label": deck.name(card),
          "aria-pressed": String(chosen.has(index)),
        };
        return edit("button", attributes, () => chosen.delete(index) || chosen.add(index), chip(card));
      }),
      entry.laid.map(({ cards: group, taken }, index) => put(group, taken ? "count.taken" : "count.dealt", index)),
      entry.winning && put(entry.winning, "count.winning", -1),
      entry.held.includes(entry.drawn) && el("p.small.drawn", {}, `${say("count.drawn")}: ${names(entry.drawn)}`),
    );
    const action = (/** @type {string} */ key, /** @type {boolean} */ able, /** @type {() => void} */ change) =>
      edit("button.button", { "aria-disabled": String(!able) }, change, say(key));
    fill(
      marking,
      action("count.winning", chosen.size === 1, () => entry.markWinning(true)),
      !isTraditional(pageRules.text) && action("count.drawn", chosen.size === 1, () => entry.markWinning(false)),
      action("count.taken", chosen.size > 0, () => entry.lay(true)),
      action("count.dealt", chosen.size === 4, () => entry.lay(false)),
      action("count.remove", chosen.size > 0, () => entry.remove()),
      action("count.clear", true, clear),
    );
  }

  return () => {
    drawEntry();
    count();
    fill(howToPlay, say("how_to_play"));
    return [
      el(
        "article.sheet",
        {},
        el("h1", {}, say("count")),
        sheet && button(".button", {}, () => go(`/sheet${sheet}`, { replace: true }), say("count.back_to_sheet")),
        el(
          "div.entry",
          {},
          el("div", {}, el("p", {}, say("count.about")), pad),
          el("div", {}, el("p", {}, say("count.mark")), held, marking),
        ),
        el("label.option", {}, say("count.type"), typed),
        el("p.small.typing-help", {}, say("count.type.about")),
        understood,
        verdict,
        workings,
        el("label.option", {}, say("claim"), claimed),
        check,
        el("h2", {}, say("rules")),
        pageRules.unknown && el("p.fault", {}, say("rules.unknown", { rules: pageRules.unknown })),
        pageRules.form(rulesChanged, ["players", "count", "khui", "threes"]),
        el("h2", {}, say("count.link")),
        link,
        el("p", {}, howToPlay),
      ),
    ];
  };
}
