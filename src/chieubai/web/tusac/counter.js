// The counter, for a hand of real cards. The server does the counting; the page's address holds the hand.

import { House } from "../pages/house.js";
import { el, fill, findAll } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { ask } from "../shared/rulebook.js";
import { say } from "../shared/words.js";
import { chip, deck, deckGrid, names } from "./cards.js";
import { Entry } from "./entry.js";
import { claimCheck, details, headline } from "./verdict.js";

const house = await House.of("tusac");
const entry = new Entry();

const field = (/** @type {string} */ tag, attributes = {}) =>
  /** @type {HTMLInputElement} */ (
    el(tag, { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes })
  );
const typed = field("textarea", { id: "typed", rows: 3, maxlength: 1000 });
const claimed = field("input", { id: "claimed", inputmode: "numeric", maxlength: 3 });
const link = field("input", { id: "link", readonly: true });
const [pad, held, marking] = [el("div.pad"), el("div.held"), el("p.buttons.marking")];
const [verdict, workings, check] = [
  el("p.verdict", { role: "status" }),
  el("div"),
  el("div", { "aria-live": "polite" }),
];
let asked = 0;

typed.value = new URLSearchParams(location.search).get("hand") ?? "";
typed.addEventListener("input", () => count(true));
claimed.addEventListener("input", () => count());
link.addEventListener("focus", () => link.select());

/** @param {boolean} reread whether the text, and not the taps, has the latest word */
async function count(reread = false) {
  const [mine, query] = [++asked, { hand: typed.value, rules: house.text }];
  const questions = [ask("tusac/score", { ...query, claimed: claimed.value }), reread && ask("tusac/read", query)];
  const [answer, read] = await Promise.all(questions).catch(() => [{ code: "offline", details: {} }]);
  if (mine !== asked) return;
  if (read && !read.code) entry.load(read);
  if (read) drawEntry();
  verdict.textContent = headline(answer);
  fill(workings, details(answer, house.text));
  fill(check, claimCheck(answer));
  link.value = `${location.origin}${location.pathname}?${new URLSearchParams(query)}`;
  history.replaceState(null, "", link.value);
}

/**
 * @param {string} spec
 * @param {Record<string, string | undefined>} attributes
 * @param {() => void} change
 * @param {...import("../shared/dom.js").Child} content
 */
function button(spec, attributes, change, ...content) {
  const made = el(spec, { type: "button", ...attributes }, ...content);
  made.addEventListener("click", () => {
    if (made.getAttribute("aria-disabled") === "true") return;
    const [before, place] = [entry.text, findAll(".entry button").indexOf(made)];
    change();
    drawEntry();
    findAll(".entry button")[place]?.focus({ preventScroll: true });
    if (entry.text === before && entry.text) return;
    typed.value = entry.text;
    count();
  });
  return made;
}

function drawEntry() {
  const { cards, chosen } = entry;
  const spent = (/** @type {string} */ card) =>
    cards.length >= 21 || cards.filter((other) => other === card).length >= 4;
  const adder = (/** @type {string} */ card) => {
    const attributes = { "data-add": card, "aria-label": deck.name(card), "aria-disabled": String(spent(card)) };
    return button("button", attributes, () => entry.add(card), chip(card));
  };
  fill(pad, deckGrid(adder));
  const put = (/** @type {string} */ group, /** @type {string} */ key, /** @type {number} */ index) =>
    button(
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
      return button("button", attributes, () => chosen.delete(index) || chosen.add(index), chip(card));
    }),
    entry.laid.map(({ cards: group, taken }, index) => put(group, taken ? "count.taken" : "count.dealt", index)),
    entry.winning && put(entry.winning, "count.winning", -1),
  );
  const action = (/** @type {string} */ key, /** @type {boolean} */ able, /** @type {() => void} */ change) =>
    button("button.button", { "aria-disabled": String(!able) }, change, say(key));
  fill(
    marking,
    action("count.taken", chosen.size > 0, () => entry.lay(true)),
    action("count.dealt", chosen.size === 4, () => entry.lay(false)),
    action("count.winning", chosen.size === 1, () => entry.markWinning()),
    action("count.remove", chosen.size > 0, () => entry.remove()),
    action("count.clear", true, () => entry.load({ held: "", laid: [], taken: "" })),
  );
}

openPage(["tusac/cards.css", "tusac/pages.css", "tusac/cards.json", "tusac/counter.json"], () => {
  drawEntry();
  count(true);
  return [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("count")),
      el(
        "div.entry",
        {},
        el("div", {}, el("p", {}, say("count.about")), pad),
        el("div", {}, el("p", {}, say("count.mark")), held, marking),
      ),
      verdict,
      workings,
      el("label.option", {}, say("claim"), claimed),
      check,
      el("label.option", {}, say("count.type"), typed),
      el("p.small", {}, say("count.type.about")),
      el("h2", {}, say("rules")),
      house.unknown && el("p.fault", {}, say("rules.unknown", { rules: house.unknown })),
      house.form(() => count(), ["players", "count"]),
      el("label.option", {}, say("count.link"), link),
      el("p", {}, el("a.button", { href: "/tusac/rules" }, say("how_to_play"))),
    ),
  ];
});
