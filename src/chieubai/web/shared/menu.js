// The menu, which is the same on every screen. A table puts its own things first.

import { pathOf } from "./address.js";
import { button, el, fill, find } from "./dom.js";
import { GAMES, SCREENS } from "./games.js";
import { prefs, remember } from "./prefs.js";
import { onLeave } from "./screen.js";
import { sheet } from "./sheet.js";
import { language, say, switchLanguage } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const PLACES = "invite join lobby leaderboard sheet puzzles deals progress odds profile device".split(" ");

/** @type {(() => {first: Child[], settings: Child[], last: Child[]}) | null} */
let own = null;

/** @param {NonNullable<typeof own>} parts this screen's */
export function addToMenu(parts) {
  own = parts;
  onLeave(() => {
    own = null;
  });
}

export function openMenu() {
  const { first = [], settings = [], last = [] } = own?.() ?? {};
  const box = sheet("menu", say("menu"));
  const otherLanguage = () => {
    box.remove();
    switchLanguage();
    openMenu();
  };
  const tongue = { lang: language === "en" ? "vi" : "en" };
  const places = [
    link("/", say("to_home")),
    ...GAMES.map(({ name, title }) => link(`/${name}`, title)),
    ...PLACES.filter((place) => `/${place}` in SCREENS).map((place) => link(`/${place}`, say(place))),
  ];
  fill(
    find(".body", box),
    first.length > 0 && el("section", {}, el("div.links", {}, first)),
    el(
      "section",
      {},
      el("h3", {}, say("menu.settings")),
      button(".button", tongue, otherLanguage, say("language.other")),
      preference("largeText"),
      settings,
    ),
    el("nav", { "aria-label": say("menu.places") }, el("h3", {}, say("menu.places")), el("div.links", {}, places)),
    el("section", {}, last, el("p.small", {}, say("play_money"))),
  );
  box.showModal();
}

/**
 * @param {string} path
 * @param {string} text
 */
export function link(path, text) {
  return el("a.button", { href: path, "aria-current": path === pathOf() && "page" }, text);
}

/** @param {string} name */
export function preference(name, changed = () => {}) {
  const box = el("input", { type: "checkbox", checked: Boolean(prefs[name]) });
  box.addEventListener("change", () => {
    remember({ [name]: !prefs[name] });
    changed();
  });
  return el("label.preference", { "data-preference": name }, box, say(`preference.${name}`));
}
