// Draws the four ways in that every page but a table has: Play, Friends, Learn and Me.

import { el } from "./dom.js";
import { icon } from "./drawings.js";
import { pathOf } from "./navigation.js";

/** @type {{name: string, path: string, picture: Parameters<typeof icon>[0], pages: RegExp}[]} */
const TABS = [
  { name: "play", path: "/", picture: "cards", pages: /^\/$/ },
  {
    name: "friends",
    path: "/friends",
    picture: "people",
    pages: /^\/(friends|invite|join|play|lobby|leaderboard|sheet)$/,
  },
  { name: "learn", path: "/learn", picture: "book", pages: /^\/(learn|puzzles|odds|\w+\/\w+)$/ },
  { name: "me", path: "/me", picture: "person", pages: /^\/(me|progress|deals|profile|device|link)$/ },
];

/** Creates the bar, with the tab that the current page belongs to marked. */
export function tabBar() {
  const tabs = TABS.map(({ name, path, picture, pages }) => {
    const current = path === pathOf() ? "page" : pages.test(pathOf()) && "true";
    return el("a", { href: path, "aria-current": current }, icon(picture), el("span", { "data-say": `tab.${name}` }));
  });
  return el("nav", { id: "tabs", "data-label": "tabs" }, tabs);
}
