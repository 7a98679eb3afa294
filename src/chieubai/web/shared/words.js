import { findAll } from "./dom.js";
import { prefs, remember } from "./prefs.js";
import { request } from "./request.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Values */

const LANGUAGES = ["en", "vi"];
/** @type {Record<string, Record<string, string>>} */
const phrases = {};
/** @type {Record<string, Promise<object>>} by file */
const loaded = {};
/** @type {(() => void)[]} */
const listeners = [];

const asked = new URLSearchParams(location.search).get("lang")?.toLowerCase() ?? "";
if (LANGUAGES.includes(asked)) remember({ language: asked });

/** @type {"en" | "vi"} */
export let language =
  [prefs.language, ...navigator.languages.map((tag) => tag.slice(0, 2))].find((tag) => LANGUAGES.includes(tag)) ?? "en";
document.documentElement.dataset.chosen = language;

/** @param {...string} files paths under /web, of JSON that maps each key to its wording in every language */
export async function loadPhrases(...files) {
  const names = ["shared/phrases.json", ...files];
  for (const name of names) loaded[name] ??= request(`/web/${name}`);
  Object.assign(phrases, ...(await Promise.all(names.map((name) => loaded[name]))));
  translate();
  for (const button of findAll("[data-language]")) button.addEventListener("click", switchLanguage); // once each, however often
}

/**
 * A phrase with its {blanks} filled. It may have a ".you" form for the reader, and a ".one" form for a count of one.
 * @param {string} key
 * @param {Values} values
 */
export function say(key, values = {}) {
  return sayIn(language, key, values);
}

/**
 * @param {string} tongue
 * @param {string} key
 * @param {Values} values
 */
export function sayIn(tongue, key, values = {}) {
  const phrase = (values.you && phrases[`${key}.you`]) || (values.count === 1 && phrases[`${key}.one`]) || phrases[key];
  if (!phrase) throw new Error(`No phrase for ${key}`);
  return fillBlanks(phrase[tongue], values);
}

/**
 * @param {string} text
 * @param {Values} values
 */
export function fillBlanks(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, blank) => {
    const value = values[blank];
    if (value === undefined) throw new Error(`No ${blank} for ${text}`);
    return typeof value === "number" ? number(value) : String(value);
  });
}

/** @param {string} key */
export function hasPhrase(key) {
  return key in phrases;
}

/** @param {number} value */
export function number(value) {
  return (value || 0).toLocaleString(language).replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return (value > 0 ? "+" : "") + number(value);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Draws now, and again whenever the language changes.
 * @param {() => void} draw
 */
export function inEachLanguage(draw) {
  listeners.push(draw);
  draw();
}

/** @param {ParentNode} root */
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

function switchLanguage() {
  language = otherLanguage();
  document.documentElement.dataset.chosen = language;
  remember({ language });
  const url = new URL(location.href);
  if (url.searchParams.has("lang")) {
    url.searchParams.set("lang", language);
    history.replaceState(null, "", url);
  }
  translate();
  for (const draw of listeners) draw();
}
