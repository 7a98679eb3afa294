// A page that is read and not played: home, rules and the like.

import { el, fill, find } from "./dom.js";
import { inEachLanguage, loadPhrases } from "./words.js";

/**
 * @param {string[]} files its phrases and style sheets, as paths under /web
 * @param {() => (import("./dom.js").Child | import("./dom.js").Child[])[]} draw its content, from the h1 down
 */
export async function openPage(files, draw) {
  const sheets = files.filter((file) => file.endsWith(".css"));
  await Promise.all([loadPhrases(...files.filter((file) => !sheets.includes(file))), ...sheets.map(loadStyle)]);
  inEachLanguage(() => {
    fill(find("main"), ...draw());
    document.title = `${find("h1").textContent} · Chiếu Bài`;
  });
}

/** @param {string} file */
export function loadStyle(file) {
  const link = document.head.appendChild(el("link", { rel: "stylesheet", href: `/web/${file}` }));
  return new Promise((resolve) => link.addEventListener("load", resolve));
}
