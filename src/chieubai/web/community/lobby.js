// Draws /lobby: the tables that anyone may join, refreshed every few seconds.

import { coverFan, loadCovers, playNowAddress } from "../pages/game-covers.js";
import { nothingYet } from "../pages/nothing-yet.js";
import { GAMES, gameInfo } from "../shared/app-config.js";
import { el, fillIfChanged } from "../shared/dom.js";
import { flower } from "../shared/drawings.js";
import { framed } from "../shared/faces.js";
import { say } from "../shared/i18n.js";
import { Rulebook } from "../shared/rulebook.js";
import { later } from "../shared/screen-lifetime.js";
import { openPage } from "../shared/text-page.js";
import { askCommunity, communityLinks, FILES, refusalMessage } from "./api.js";
import { ratingText } from "./rating-text.js";

const REFRESH_MS = 5000;

/**
 * @param {import("../shared/protocol.js").LobbyTable} table
 * @param {Record<string, Rulebook>} books by game
 */
function row({ code, game, rules, public: rated, free_seats, people }, books) {
  const facts = [
    books[game].describe(rules),
    say(rated ? "lobby.rated" : "lobby.hosted"),
    say(free_seats ? "lobby.free" : "lobby.full", { count: free_seats }),
  ];
  const seated = people.filter(({ seated }) => seated);
  const seats = (seated.length ? seated : people).map(({ name, rating }, at) =>
    el("span", {}, framed(flower(at % 4)), el("bdi", {}, name), " ", rating && el("small", {}, ratingText(rating))),
  );
  const free = Array.from({ length: free_seats }, () => el("span.free", { "aria-hidden": "true" }, el("i", {}, "+")));
  const joinLink = (/** @type {string} */ spec, /** @type {string} */ how, /** @type {string} */ key) =>
    el(spec, { href: `/play#${code}${how}`, "aria-describedby": `table-${code}` }, say(key));
  return el(
    "li.woven",
    {},
    el(
      "div",
      { id: `table-${code}` },
      el("h2", { lang: "vi" }, gameInfo(game).title),
      el("p", {}, facts.join(" · ")),
      el("div.seats", {}, seats, free),
    ),
    el(
      "p.buttons",
      {},
      free_seats > 0 && joinLink("a.button.main", "", "lobby.join"),
      joinLink("a.button", ".watch", "lobby.watch"),
    ),
  );
}

/** @param {import("../shared/app-config.js").GameInfo} game */
function playNow({ name, title }) {
  const words = el("span", {}, say("play_now"), el("span.unseen", {}, ": "), el("strong", { lang: "vi" }, title));
  return el("a.play-now", { href: playNowAddress(name) }, coverFan(name), words);
}

export async function open() {
  const list = el("div", { id: "open-tables" });
  /** @type {Record<string, Rulebook>} */
  const books = {};
  let found = await fetchTables();

  /** Fetches the list, and the rulebook of any game that is new to it. */
  async function fetchTables() {
    const answer = await askCommunity("community/lobby");
    const games = new Set("tables" in answer ? answer.tables.map(({ game }) => game) : []);
    const fetched = await Promise.all([...games].filter((game) => !books[game]).map((game) => Rulebook.of(game)));
    for (const book of fetched) books[book.game] = book;
    return answer;
  }

  function drawList() {
    fillIfChanged(list, found, () => {
      if ("code" in found) return refusalMessage(found);
      const rows = found.tables.map((table) => row(table, books));
      return rows.length ? el("ul.mats", {}, rows) : nothingYet(say("lobby.none"));
    });
    return list;
  }

  async function refresh() {
    if (!document.hidden) found = await fetchTables();
    drawList();
    later(refresh, REFRESH_MS);
  }

  await openPage([...(await loadCovers()), ...FILES], () => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("lobby")),
      location.hash === "#apart" && el("p.house", {}, say("lobby.apart")),
      el("div.quick-seats", {}, GAMES.map(playNow)),
      drawList(),
      communityLinks(),
      el("p.small", {}, say("lobby.about")),
    ),
  ]);
  later(refresh, REFRESH_MS);
}
