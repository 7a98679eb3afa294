// Sets up what every screen has: its style sheets, its phrases, and the top bar with Home, the language and the menu.

import { backend } from "./backend.js";
import { button, el, fill, find, findAll } from "./dom.js";
import { icon } from "./drawings.js";
import { fetchPhrases, switchLanguage, translate, usePhrases } from "./i18n.js";
import { openMenu } from "./menu.js";
import { retryUntilAnswered } from "./request.js";

const DISABLED_MEDIA = "not all";

/**
 * Fetches a screen's style sheets and phrases, and returns a function that shows the screen. Nothing visible changes
 * until that is called.
 * @param {string[]} files its phrases and style sheets, as paths under /web; later ones win
 * @returns {Promise<(classes: string, bar: HTMLElement[], content: HTMLElement[]) => void>}
 */
export async function loadScreen(files) {
  const phrases = ["shared/phrases.json", ...files.filter((file) => file.endsWith(".json")), ...backend.files];
  const styles = [...new Set(files)]
    .filter((file) => file.endsWith(".css"))
    .map((file) => ({ file, link: el("link.screen") }));
  document.head.append(...styles.map(({ link }) => link));
  await Promise.all([fetchPhrases(phrases), ...styles.map((style) => retryUntilAnswered(() => loadStyle(style)))]);
  usePhrases(phrases);
  return (classes, tools, content) => {
    for (const link of findAll("link.screen")) {
      if (styles.some((style) => style.link === link)) link.removeAttribute("media");
      else link.remove();
    }
    document.body.className = classes;
    fill(document.body, topBar(tools), content, document.querySelector("#trouble"));
    translate();
    scrollTo(0, 0);
  };
}

/** Moves the focus to the heading. No page loads, so this is how a screen reader learns that the screen has changed. */
export function focusTitle() {
  Object.assign(find("h1"), { tabIndex: -1 }).focus({ preventScroll: true });
}

/**
 * Makes one attempt to load a style sheet. A link element that has failed never retries, so each attempt has its own.
 * @param {{file: string, link: HTMLElement}} style
 */
function loadStyle(style) {
  const link = el("link.screen", { rel: "stylesheet", media: DISABLED_MEDIA, href: `/web/${style.file}` });
  style.link.replaceWith(link);
  style.link = link;
  return new Promise((resolve) => {
    link.addEventListener("load", () => resolve({}));
    link.addEventListener("error", () => resolve({ again: "unreachable" }));
  });
}

/**
 * Creates a button for the top bar: an icon, with its name beneath.
 * @param {string} id
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} key
 * @param {() => void} press
 */
export function toolButton(id, picture, key, press) {
  return button(".tool", { id }, press, icon(picture), el("span", { "data-say": key }));
}

/** @param {HTMLElement[]} tools */
function topBar(tools) {
  const language = { id: "language", "data-language": true, "data-label": "language.switch" };
  return el(
    "header",
    { id: "bar" },
    el("a.tool", { id: "home", href: "/" }, icon("home"), el("span", { "data-say": "to_home" })),
    tools,
    button(".tool", language, switchLanguage, icon("globe"), el("span", { "data-say": "language.other_short" })),
    toolButton("open-menu", "menu", "menu", openMenu),
  );
}
