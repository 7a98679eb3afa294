// Opens a page that is read and not played, such as the home page or the rules.

import { focusTitle, loadScreen } from "./app-shell.js";
import { el, fill, find } from "./dom.js";
import { inEachLanguage } from "./i18n.js";
import { tabBar } from "./tab-bar.js";

/**
 * Loads a page's files and shows it. The page is redrawn whenever the language changes.
 * @template [T=undefined]
 * @param {string[]} files its phrases and style sheets, as paths under /web
 * @param {(loaded: T) => (import("./dom.js").Child | import("./dom.js").Child[])[]} draw returns its content, from the h1 down
 * @param {Promise<T>} [loading] the data to wait for, which `draw` is given
 * @returns {Promise<() => void>} a function that redraws it
 */
export async function openPage(files, draw, loading) {
  const [show, loaded] = await Promise.all([loadScreen(["shared/text-page.css", ...files]), loading]);
  const [main, arriving] = [el("main"), !document.querySelector("#loading")];
  show("", [el("span.brand", { lang: "vi" }, "Chiếu Bài"), tabBar()], [main]);
  const redraw = () => {
    fill(main, ...draw(/** @type {T} */ (loaded)));
    document.title = `${find("h1").textContent} · Chiếu Bài`;
  };
  inEachLanguage(redraw);
  if (arriving) focusTitle();
  return redraw;
}
