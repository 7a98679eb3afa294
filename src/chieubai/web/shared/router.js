// Opens the screen that the address names. A screen is a script that exports `open`, loaded when it is first wanted.

import { loadScript, SCREENS } from "./app-config.js";
import { findAll } from "./dom.js";
import "./double-tap.js";
import { go, pathOf } from "./navigation.js";
import { readPrefs } from "./prefs.js";
import { endScreen } from "./screen-lifetime.js";

/** @type {Map<string, number>} how far down each address was, for Back */
const scrolled = new Map();
let opening = true;

addEventListener("keydown", () => document.documentElement.toggleAttribute("data-keyboard", true), true);

/** @param {boolean} back */
async function open(back) {
  const [first, top] = [Boolean(document.querySelector("#loading")), scrolled.get(location.href) ?? 0];
  opening = true;
  endScreen();
  // The last screen stays in sight until the next is ready.
  for (const part of findAll("body > :not(#trouble, #loading)"))
    Object.assign(part, { inert: true }).classList.add("departed");
  for (const box of findAll("dialog")) box.remove();
  readPrefs();
  try {
    await (await loadScript(`${SCREENS[pathOf()] ?? "pages/not-found"}.js`)).open();
  } catch (error) {
    if (!first) location.reload(); // after an upgrade, new scripts may not fit the old ones that are running
    throw error;
  }
  opening = false;
  dispatchEvent(new Event("screenopened"));
  if (back) scrollTo(0, top);
}

addEventListener("scroll", () => opening || scrolled.set(location.href, scrollY));
addEventListener("popstate", ({ isTrusted }) => open(isTrusted));
addEventListener("click", (click) => {
  const link = click.target instanceof Element && click.target.closest("a");
  const plain = !(click.defaultPrevented || click.button || click.ctrlKey || click.metaKey || click.shiftKey);
  if (!link || !plain || click.altKey || link.target || !(pathOf(link) in SCREENS)) return;
  click.preventDefault();
  go(link.href, { replace: link.href === location.href });
});
// The icon's address is relative, and browsers ask for it again as the address changes.
for (const icon of document.getElementsByTagName("link")) if (icon.rel === "icon") icon.setAttribute("href", icon.href);
if (!document.querySelector("#too-old")) open(false);
