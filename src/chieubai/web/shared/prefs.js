// What this device remembers. The level and the pace belong to the table, and the server keeps those.

const KEY = "chieubai";
const DEFAULTS = {
  language: "",
  name: "",
  sound: true,
  largeText: false,
  autoPass: false,
  tutor: false,
  grouped: false,
  tusacGrouped: true,
  labels: true,
  vietnameseNames: false,
  marks: true,
  helps: true,
  skipUseless: false,
};

/** @type {typeof DEFAULTS & Record<string, any>} */
export const prefs = { ...DEFAULTS, ...stored() };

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

/** @param {string[]} names settings to have at their defaults, on this page alone */
export function useDefaults(names) {
  Object.assign(prefs, Object.fromEntries(Object.entries(DEFAULTS).filter(([name]) => names.includes(name))));
  apply();
}

function apply() {
  const { classList } = document.documentElement;
  classList.toggle("large-text", prefs.largeText);
  classList.toggle("no-labels", !prefs.labels);
  classList.toggle("no-marks", !prefs.marks);
  classList.toggle("vietnamese-names", prefs.vietnameseNames);
}

apply();
