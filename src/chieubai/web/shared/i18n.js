// Puts phrases and numbers into the player's language, English or Vietnamese.

import { findAll } from "./dom.js";
import { prefs, savePrefs } from "./prefs.js";
import { request } from "./request.js";
import { onLeave } from "./screen-lifetime.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Values */

const LANGUAGES = ["en", "vi"];
const PLURALS = new Intl.PluralRules("en");
/** @type {Record<string, Record<string, string>>} */
let phrases = {};
/** @type {Record<string, object>} by file */
const loaded = {};
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {((text: string) => string)[]} */
const respellings = [];

const asked = new URLSearchParams(location.search).get("lang")?.toLowerCase() ?? "";
if (LANGUAGES.includes(asked)) savePrefs({ language: asked });

/** @type {"en" | "vi"} */
export let language =
  [prefs.language, ...navigator.languages.map((tag) => tag.slice(0, 2))].find((tag) => LANGUAGES.includes(tag)) ?? "en";
document.documentElement.dataset.chosen = language;

/**
 * Fetches the phrase files that aren't loaded yet.
 * @param {string[]} files paths under /web, of JSON that maps each key to its wording in every language
 */
export async function fetchPhrases(files) {
  const missing = [...new Set(files)].filter((file) => !loaded[file]);
  for (const [at, found] of (await Promise.all(missing.map((file) => request(`/web/${file}`)))).entries()) {
    loaded[missing[at]] = found;
  }
}

/**
 * Makes these files' phrases the ones that `say` uses.
 * @param {string[]} files fetched already; where two have a key, the later wins
 */
export function usePhrases(files) {
  phrases = Object.assign({}, ...files.map((file) => loaded[file]));
}

/**
 * Draws something with these files' phrases on top of the screen's, for a page whose games word one key differently.
 * @template T
 * @param {string[]} files fetched already
 * @param {() => T} draw
 */
export function withPhrases(files, draw) {
  const before = phrases;
  phrases = Object.assign({}, before, ...files.map((file) => loaded[file]));
  try {
    return draw();
  } finally {
    phrases = before;
  }
}

/**
 * Returns a phrase in the player's language, with its {blanks} filled. A number may bring its noun: "{count
 * coin|coins}" gives "1 coin" or "2 coins".
 * Where more than a noun changes, a phrase has other forms: ".you" for the player; and by its `count`, ".zero", ".one",
 * and ".negative", which is given the count without its sign.
 * @param {string} key
 * @param {Values} values
 */
export function say(key, values = {}) {
  return sayIn(language, key, values);
}

/**
 * Returns a phrase as `say` does, but in the given language.
 * @param {string} lang
 * @param {string} key
 * @param {Values} values
 */
export function sayIn(lang, key, values = {}) {
  const { you, count } = values;
  const forms =
    typeof count === "number" ? [count < 0 && "negative", count === 0 && "zero", isOne(count) && "one"] : [];
  const form = [you && "you", ...forms].find((it) => it && hasPhrase(`${key}.${it}`));
  const phrase = phrases[form ? `${key}.${form}` : key];
  if (!phrase) throw new Error(`No phrase for ${key}`);
  return fillBlanks(localise(phrase, lang), form === "negative" ? { ...values, count: -Number(count) } : values);
}

/**
 * Returns whether a number takes the singular. Vietnamese nouns never change, so English decides which form both
 * languages use.
 * @param {number} count
 */
function isOne(count) {
  return PLURALS.select(count) === "one";
}

/**
 * Picks one language's wording from a phrase.
 * @param {object} phrase its wording in each language
 * @param {string} lang
 */
export function localise(phrase, lang = language) {
  const text = String(Reflect.get(phrase, lang));
  return lang === "vi" ? respellings.reduce((sofar, change) => change(sofar), text) : text;
}

/**
 * Registers a change to make to all Vietnamese phrases, for a word that differs by region.
 * @param {(text: string) => string} change
 */
export function respell(change) {
  respellings.push(change);
}

/**
 * Fills a text's {blanks}, and throws if a value is missing.
 * @param {string} text
 * @param {Values} values
 */
export function fillBlanks(text, values) {
  return text.replace(/\{(\w+)(?: ([^{}|]+)\|([^{}|]+))?\}/g, (_, blank, singular, plural) => {
    const value = values[blank];
    if (value === undefined) throw new Error(`No ${blank} for ${text}`);
    const shown = typeof value === "number" ? formatNumber(value) : String(value);
    return plural ? `${shown} ${isOne(Number(value)) ? singular : plural}` : shown;
  });
}

/**
 * Returns whether the current screen has a phrase with this key.
 * @param {string} key
 */
export function hasPhrase(key) {
  return key in phrases;
}

/**
 * Formats a number for the player's language, with a true minus sign.
 * @param {number} value
 */
export function formatNumber(value) {
  return (value || 0).toLocaleString(language).replace("-", "−");
}

/**
 * Formats a number with its sign: "+5", "−5" or "0".
 * @param {number} value
 */
export function signed(value) {
  return (value > 0 ? "+" : "") + formatNumber(value);
}

/**
 * Formats a time as a short date and time.
 * @param {number} unixTime
 */
export function dayAndTime(unixTime) {
  const date = new Date(unixTime * 1000);
  return [{ dateStyle: "medium" }, { timeStyle: "short" }]
    .map((style) => date.toLocaleString(language, /** @type {Intl.DateTimeFormatOptions} */ (style)))
    .join(" · ");
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Calls a function now, and again whenever the language changes, until the screen is left.
 * @param {() => void} draw
 */
export function inEachLanguage(draw) {
  listeners.add(draw);
  onLeave(() => listeners.delete(draw));
  draw();
}

/**
 * Sets the text of each `data-say` element, and the label of each `data-label` element, from its phrase.
 * @param {ParentNode} root
 */
export function translate(root = document) {
  document.documentElement.lang = language;
  for (const element of findAll("[data-say]", root)) element.textContent = say(element.dataset.say ?? "");
  for (const element of findAll("[data-label]", root))
    element.setAttribute("aria-label", say(element.dataset.label ?? ""));
  for (const button of findAll("[data-language]", root)) button.lang = otherLanguage();
}

function otherLanguage() {
  return language === "en" ? "vi" : "en";
}

/** Switches to the other language, remembers that, and redraws the screen. */
export function switchLanguage() {
  language = otherLanguage();
  document.documentElement.dataset.chosen = language;
  savePrefs({ language });
  const url = new URL(location.href);
  if (url.searchParams.has("lang")) {
    url.searchParams.set("lang", language);
    history.replaceState(history.state, "", url);
  }
  translate();
  for (const draw of listeners) draw();
}
