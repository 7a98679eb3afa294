// Opens the screen that the address names. A screen is a script that exports `open`, loaded when it is first wanted.

import { go, pathOf } from "./address.js";
import { findAll } from "./dom.js";
import { loadScript, SCREENS } from "./games.js";
import { readPrefs } from "./prefs.js";
import { endScreen } from "./screen.js";

/** @type {Map<string, number>} how far down each address was, for Back */
const scrolled = new Map();
let shown = "";

/** @param {boolean} back */
async function open(back) {
  if (shown) scrolled.set(shown, scrollY);
  shown = location.href;
  endScreen();
  // The last screen stays in sight until the next is ready.
  for (const part of findAll("body > :not(#trouble, #loading)")) part.inert = true;
  for (const box of findAll("dialog")) box.remove();
  readPrefs();
  const screen = await loadScript(`${SCREENS[pathOf()] ?? "pages/missing"}.js`);
  await screen.open();
  if (back) scrollTo(0, scrolled.get(shown) ?? 0);
}

addEventListener("popstate", ({ isTrusted }) => open(isTrusted));
addEventListener("click", (click) => {
  const link = click.target instanceof Element && click.target.closest("a");
  const plain = !(click.defaultPrevented || click.button || click.ctrlKey || click.metaKey || click.shiftKey);
  if (!link || !plain || click.altKey || link.target || !(pathOf(link) in SCREENS)) return;
  click.preventDefault();
  go(link.href, { replace: link.href === location.href });
});
// It is relative, and browsers ask for it again as the address changes.
for (const icon of document.getElementsByTagName("link")) if (icon.rel === "icon") icon.setAttribute("href", icon.href);
open(false);
