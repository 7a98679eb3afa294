// What this device remembers. The level and the pace belong to the table, and the server keeps those.

const KEY = "chieubai";
/** @type {Record<string, any>} */
const defaults = { language: "", name: "", sound: true, haptics: true, largeText: false, tutor: false };
/** Choices that storage, being off or full, wouldn't take. They last as long as the page. */
const unsaved = {};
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

/** Afresh, since another tab may have changed them. */
export function readPrefs() {
  Object.assign(prefs, defaults, stored(), unsaved);
  apply();
}

/** @param {Record<string, unknown>} changes */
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

/** @param {Record<string, unknown>} more a game's own preferences */
export function addDefaults(more) {
  Object.assign(defaults, more);
  Object.assign(prefs, { ...more, ...prefs });
}

/** @param {string[]} names preferences to have at their defaults, on this screen alone */
export function useDefaults(names) {
  for (const name of names) prefs[name] = defaults[name];
  apply();
}

/**
 * Keeps a class on the whole page in step with the preferences.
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
