// Draws the home page's links back to a player's deals and tables. The server lists them, so they follow a private link
// to another device.

import { gameInfo } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { dayAndTime, language, say } from "../shared/i18n.js";

/** @typedef {import("../shared/protocol.js").JoinedTable} SharedTable */

const TABLES_SHOWN = 2;
const NAMES_SHOWN = 3;

/**
 * Creates the section of links, or returns false if there is nothing to go back to.
 * @param {import("../shared/protocol.js").Answers["tables"]} known
 */
export function resumeLinks({ tables: unsorted, own }) {
  const tables = [...unsorted].sort((a, b) => b.active_at - a.active_at);
  const first = [
    ...own.filter(({ in_hand, match }) => in_hand || match).map(ownTableLink),
    ...tables.slice(0, TABLES_SHOWN).map(sharedTableLink),
  ];
  const older = tables.slice(TABLES_SHOWN).map(sharedTableLink);
  return (
    first.length > 0 &&
    el(
      "section",
      { id: "tables", "aria-labelledby": "tables-title" },
      el("h2.unseen", { id: "tables-title" }, say("home.tables")),
      first,
      older.length > 0 && el("details", {}, el("summary", {}, say("home.tables.older")), older),
    )
  );
}

/** @param {import("../shared/protocol.js").OwnTable} table */
function ownTableLink({ game, purse, in_hand, match }) {
  const facts = [
    in_hand && say("home.in_hand"),
    match && say("home.match", { played: match[0], count: match[1] }),
    say("coins", { count: purse }),
  ];
  const words = [
    el("strong", {}, say("home.resume", { game: gameInfo(game).title })),
    el("span", {}, facts.filter(Boolean).join(" · ")),
  ];
  return el("a.resume-link.own", { href: `/${game}` }, icon("play"), el("span", {}, words));
}

/** @param {SharedTable} table */
function sharedTableLink({ code, game, others, active_at, title, in_hand }) {
  const unnamed = others.length - NAMES_SHOWN;
  // Each name is isolated, so that one written right to left doesn't reorder the rest.
  const named = others.slice(0, NAMES_SHOWN).map((name) => `\u2068${name}\u2069`);
  if (unnamed > 0) named.push(say("home.table.others", { count: unnamed }));
  const names = new Intl.ListFormat(language).format(named);
  const day = dayAndTime(active_at);
  const alone = in_hand ? "home.table.in_hand" : "home.table.alone";
  const about = say(others.length ? "home.table" : alone, { game: gameInfo(game).title, names });
  return el(
    "a.resume-link",
    { href: `/${game}/table#${code}` },
    icon("people"),
    el(
      "span",
      {},
      el("strong", {}, title ? el("bdi", {}, title) : about),
      title && el("span", {}, about),
      el("time", {}, day),
    ),
  );
}
