// What every screen has: its style sheets and phrases, and the bar with the way home, the language and the menu.

import { icon } from "./art.js";
import { button, el, fill, find, findAll } from "./dom.js";
import { host } from "./host.js";
import { openMenu } from "./menu.js";
import { insist } from "./request.js";
import { fetchPhrases, switchLanguage, translate, usePhrases } from "./words.js";

const UNUSED = "not all";

/**
 * Loads what a screen needs. Nothing that is in sight changes until the function that it gives is called.
 * @param {string[]} files its phrases and style sheets, as paths under /web; later ones win
 * @returns {Promise<(classes: string, bar: HTMLElement[], content: HTMLElement[]) => void>}
 */
export async function loadScreen(files) {
  const phrases = ["shared/phrases.json", ...files.filter((file) => file.endsWith(".json")), ...host.files];
  const places = [...new Set(files)]
    .filter((file) => file.endsWith(".css"))
    .map((file) => ({ file, link: el("link.screen") }));
  document.head.append(...places.map(({ link }) => link));
  await Promise.all([fetchPhrases(phrases), ...places.map((place) => insist(() => loadStyle(place)))]);
  usePhrases(phrases);
  return (classes, tools, content) => {
    for (const link of findAll("link.screen")) {
      if (places.some((place) => place.link === link)) link.removeAttribute("media");
      else link.remove();
    }
    document.body.className = classes;
    fill(document.body, bar(tools), content, document.querySelector("#trouble"));
    translate();
    scrollTo(0, 0);
  };
}

/** No page loads, so this is how a screen reader learns that it has changed. */
export function focusTitle() {
  Object.assign(find("h1"), { tabIndex: -1 }).focus({ preventScroll: true });
}

/** @param {{file: string, link: HTMLElement}} place a link that has failed doesn't try again, so each try has its own */
function loadStyle(place) {
  const link = el("link.screen", { rel: "stylesheet", media: UNUSED, href: `/web/${place.file}` });
  place.link.replaceWith(link);
  place.link = link;
  return new Promise((resolve) => {
    link.addEventListener("load", () => resolve({}));
    link.addEventListener("error", () => resolve({ again: "unreachable" }));
  });
}

/**
 * A button for the bar: a picture, with its name beneath.
 * @param {string} id
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} key
 * @param {() => void} press
 */
export function tool(id, picture, key, press) {
  return button(".tool", { id }, press, icon(picture), el("span", { "data-say": key }));
}

/** @param {HTMLElement[]} tools */
function bar(tools) {
  const language = { id: "language", "data-language": true, "data-label": "language.switch" };
  return el(
    "header",
    { id: "bar" },
    el("a.tool", { id: "home", href: "/" }, icon("home"), el("span", { "data-say": "to_home" })),
    tools,
    button(".tool", language, switchLanguage, icon("globe"), el("span", { "data-say": "language.other_short" })),
    tool("open-menu", "menu", "menu", openMenu),
  );
}
