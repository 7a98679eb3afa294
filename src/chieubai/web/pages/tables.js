// The way back to a player's shared tables. The server knows them, so they follow a private link to another device.

import { el } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { request } from "../shared/request.js";
import { language, say } from "../shared/words.js";

/** @typedef {import("../shared/protocol.js").SharedTable} SharedTable */

const IN_SIGHT = 2;
const NAMES_SHOWN = 3;

/** The list fills in when the server answers, so that a slow answer keeps nobody from playing. */
export function tableList() {
  const place = el("div");
  /** @type {Promise<Partial<import("../shared/protocol.js").Answers["tables"]>>} */
  const answer = request("/api/tables", { body: "{}" });
  return () => {
    answer.then(({ tables = [] }) => place.replaceChildren(section(tables) || ""));
    return place;
  };
}

/** @param {SharedTable[]} tables */
function section(tables) {
  const older = tables.slice(IN_SIGHT).map(link);
  return (
    tables.length > 0 &&
    el(
      "section",
      { id: "tables", "aria-labelledby": "tables-title" },
      el("h2", { id: "tables-title" }, say("home.tables")),
      tables.slice(0, IN_SIGHT).map(link),
      older.length > 0 && el("details", {}, el("summary", {}, say("home.tables.older")), older),
    )
  );
}

/** @param {SharedTable} table */
function link({ code, game, others, active_at }) {
  const unnamed = others.length - NAMES_SHOWN;
  // Each name is isolated, so that one written right to left doesn't reorder the rest.
  const named = others.slice(0, NAMES_SHOWN).map((name) => `\u2068${name}\u2069`);
  if (unnamed > 0) named.push(say("home.table.others", { count: unnamed }));
  const names = new Intl.ListFormat(language).format(named);
  const day = new Date(active_at * 1000).toLocaleString(language, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const about = say(others.length ? "home.table" : "home.table.alone", { game: gameInfo(game).title, names });
  return el("a.button", { href: `/${game}/table#${code}` }, el("span", {}, about), el("time", {}, day));
}
