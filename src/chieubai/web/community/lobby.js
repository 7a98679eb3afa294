// Draws /lobby: the tables that anyone may join, refreshed every few seconds.

import { GAMES, gameInfo } from "../shared/app-config.js";
import { el, fillIfChanged } from "../shared/dom.js";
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
  const names = (seated.length ? seated : people).flatMap(({ name, rating }, at) => [
    at > 0 && ", ",
    el("bdi", {}, name),
    rating && ` (${ratingText(rating)})`,
  ]);
  const joinLink = (/** @type {string} */ how, /** @type {string} */ key) =>
    el("a.button", { href: `/play#${code}${how}`, "aria-describedby": `table-${code}` }, say(key));
  return el(
    "li",
    {},
    el(
      "span",
      { id: `table-${code}` },
      el("strong", {}, `${gameInfo(game).title}: `),
      names,
      el("span.small", {}, facts.join(" · ")),
    ),
    el("div", {}, free_seats > 0 && joinLink("", "lobby.join"), joinLink(".watch", "lobby.watch")),
  );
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
      return rows.length ? el("ul.listing", {}, rows) : el("p", {}, say("lobby.none"));
    });
    return list;
  }

  async function refresh() {
    if (!document.hidden) found = await fetchTables();
    drawList();
    later(refresh, REFRESH_MS);
  }

  await openPage(FILES, () => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("lobby")),
      location.hash === "#apart" && el("p.house", {}, say("lobby.apart")),
      el(
        "p.buttons",
        {},
        GAMES.map(({ name, title }) => el("a.button.main", { href: `/play#${name}` }, `${say("play_now")}: ${title}`)),
      ),
      drawList(),
      communityLinks(),
      el("p.small", {}, say("lobby.about")),
    ),
  ]);
  later(refresh, REFRESH_MS);
}
