// Keeps this device's preferences in localStorage. The level and the pace belong to the table, so the server keeps
// those.

const KEY = "chieubai";
/** @type {Record<string, any>} */
const defaults = { language: "", name: "", face: 0, sound: true, haptics: true, largeText: false, tutor: false };
/** Holds the choices that storage refused, being off or full. They last as long as the page. */
const unsaved = {};
/** @type {(() => void)[]} */
const watchers = [];

/**
 * The current preferences. Change them with `savePrefs`.
 * @type {Record<string, any>}
 */
export const prefs = { ...defaults, ...stored() };

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** Reads the preferences again, since another tab may have changed them. */
export function readPrefs() {
  Object.assign(prefs, defaults, stored(), unsaved);
  apply();
}

/**
 * Changes some preferences and stores them.
 * @param {Record<string, unknown>} changes
 */
export function savePrefs(changes) {
  Object.assign(prefs, changes);
  apply();
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
    for (const name in changes) Reflect.deleteProperty(unsaved, name);
  } catch {
    Object.assign(unsaved, changes);
  }
}

/**
 * Adds a game's own preferences, with their default values.
 * @param {Record<string, unknown>} more
 */
export function addDefaults(more) {
  Object.assign(defaults, more);
  Object.assign(prefs, { ...more, ...prefs });
}

/**
 * Sets some preferences to their defaults for the current screen, without storing that.
 * @param {string[]} names
 */
export function useDefaults(names) {
  for (const name of names) prefs[name] = defaults[name];
  apply();
}

/**
 * Keeps a class on the root element whenever `wanted` is true of the preferences.
 * @param {string} name
 * @param {() => boolean} wanted
 */
export function syncRootClass(name, wanted) {
  watchers.push(() => document.documentElement.classList.toggle(name, wanted()));
  apply();
}

function apply() {
  for (const watcher of watchers) watcher();
}

syncRootClass("large-text", () => Boolean(prefs.largeText));
