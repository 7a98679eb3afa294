// What this device remembers. The level and the pace belong to the table, and the server keeps those.

const KEY = "chieubai";
/** @type {Record<string, any>} */
const defaults = { language: "", name: "", sound: true, largeText: false, tutor: false };
/** @type {(() => void)[]} */
const watchers = [];

/** @type {Record<string, any>} */
export const prefs = { ...defaults, ...stored() };

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Record<string, unknown>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  apply();
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Storage is off or full: the choice lasts as long as the page.
  }
}

/** @param {Record<string, unknown>} more a game's own preferences */
export function addDefaults(more) {
  Object.assign(defaults, more);
  Object.assign(prefs, { ...more, ...prefs });
}

/** @param {string[]} names preferences to have at their defaults, on this page alone */
export function useDefaults(names) {
  for (const name of names) prefs[name] = defaults[name];
  apply();
}

/**
 * Keeps a class on the whole page in step with the preferences.
 * @param {string} name
 * @param {() => boolean} wanted
 */
export function classWhile(name, wanted) {
  watchers.push(() => document.documentElement.classList.toggle(name, wanted()));
  apply();
}

function apply() {
  for (const watcher of watchers) watcher();
}

classWhile("large-text", () => Boolean(prefs.largeText));
