// Draws the main menu, which is the same on every screen. A table adds its own entries.

import { GAMES, SCREENS } from "./app-config.js";
import { createDialog } from "./dialog.js";
import { button, el, fill, find } from "./dom.js";
import { language, say, switchLanguage } from "./i18n.js";
import { pathOf } from "./navigation.js";
import { prefs, savePrefs } from "./prefs.js";
import { showPrivateLink } from "./private-link-dialog.js";
import { onLeave } from "./screen-lifetime.js";

/** @typedef {import("./dom.js").Child} Child */

const PLACES = "invite join lobby leaderboard sheet puzzles deals progress odds profile device".split(" ");

/** @type {(() => {first: Child[], settings: Child[], last: Child[]}) | null} */
let screenParts = null;

/**
 * Adds the current screen's entries to the menu, until the screen is left.
 * @param {NonNullable<typeof screenParts>} parts
 */
export function addToMenu(parts) {
  screenParts = parts;
  onLeave(() => {
    screenParts = null;
  });
}

/** Opens the menu as a dialog. */
export function openMenu() {
  const { first = [], settings = [], last = [] } = screenParts?.() ?? {};
  const box = createDialog("menu", say("menu"));
  const otherLanguage = () => {
    box.remove();
    switchLanguage();
    openMenu();
  };
  const langAttribute = { lang: language === "en" ? "vi" : "en" };
  const places = [
    menuLink("/", say("to_home")),
    ...GAMES.map(({ name, title }) => menuLink(`/${name}`, title)),
    ...PLACES.filter((place) => `/${place}` in SCREENS).map((place) => menuLink(`/${place}`, say(place))),
  ];
  const openPrivateLink = () => {
    box.close();
    showPrivateLink();
  };
  const otherDevice = "/link" in SCREENS && button(".button", { id: "open-link" }, openPrivateLink, say("link"));
  fill(
    find(".body", box),
    first.length > 0 && el("section", {}, el("div.links", {}, first)),
    el(
      "section",
      {},
      el("h3", {}, say("menu.settings")),
      button(".button", langAttribute, otherLanguage, say("language.other")),
      preferenceCheckbox("largeText"),
      settings,
    ),
    el("nav", { "aria-label": say("menu.places") }, el("h3", {}, say("menu.places")), el("div.links", {}, places)),
    el("section", {}, otherDevice, last, el("p.small", {}, say("play_money"))),
  );
  box.showModal();
}

/**
 * Creates a link that looks like a button, marked if it leads to the current page.
 * @param {string} path
 * @param {string} text
 */
export function menuLink(path, text) {
  return el("a.button", { href: path, "aria-current": path === pathOf() && "page" }, text);
}

/**
 * Creates a checkbox that switches a preference on and off.
 * @param {string} name
 */
export function preferenceCheckbox(name, changed = () => {}) {
  const box = el("input", { type: "checkbox", checked: Boolean(prefs[name]) });
  box.addEventListener("change", () => {
    savePrefs({ [name]: !prefs[name] });
    changed();
  });
  return el("label.preference", { "data-preference": name }, box, say(`preference.${name}`));
}
