// Draws a shared table's scoreboard.

import { button, el } from "../shared/dom.js";
import { language, say, signed } from "../shared/i18n.js";
import { asCsv, shareScores } from "../shared/score-export.js";
import { download } from "../shared/sharing.js";
import { cpuName } from "../table/seats.js";

/** The table sends no more deals than this. */
const MOST_DEALS = 200;

/**
 * Draws a row for each person, with the total first and then the deals, latest first. Only the deals can scroll out of
 * sight.
 * @param {import("../shared/protocol.js").RoomState} company
 * @param {import("../shared/protocol.js").DealScore[]} scores
 */
export function scoreboard({ people, settings }, scores) {
  if (!scores.length) return [];
  const deals = [...scores].reverse();
  const total = (/** @type {string} */ account) => deals.reduce((sum, { coins }) => sum + (coins[account] ?? 0), 0);
  const accounts = [...new Set(scores.flatMap(({ coins }) => Object.keys(coins)))].sort((a, b) => total(b) - total(a));
  const nameOf = (/** @type {string} */ account) =>
    people.find(({ id }) => id === Number(account))?.name ?? cpuName(Number(account), true);
  const row = (/** @type {string} */ account) => {
    const cells = deals.map(({ coins }) => el("td", {}, account in coins ? signed(coins[account]) : "–"));
    const name = el("th", { scope: "row" }, el("bdi", {}, nameOf(account)));
    return el("tr", {}, name, el("td", {}, signed(total(account))), cells);
  };
  const head = [
    el("th", { scope: "col" }, el("span.unseen", {}, say("people"))),
    el("th", { scope: "col" }, say("scores.total")),
    ...deals.map(({ deal, void: isVoid }) =>
      el(
        "th",
        { scope: "col" },
        say("scores.deal", { deal }),
        isVoid && el("span.small", {}, ` ${say("scores.void")}`),
      ),
    ),
  ];
  const table = el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, accounts.map(row)));
  const title = scores.length < MOST_DEALS ? say("scores") : say("scores.latest", { count: MOST_DEALS });
  const exported = () => ({
    heading: [settings.title, title, new Date().toLocaleDateString(language, { dateStyle: "medium" })]
      .filter(Boolean)
      .join(" · "),
    names: accounts.map(nameOf),
    // At a phone's table these come from another person, and only numbers are safe in a spreadsheet.
    rows: scores.map(({ deal, coins }) => ({
      deal: Number(deal),
      points: accounts.map((account) => (account in coins ? Number(coins[account]) : null)),
    })),
  });
  const saveCsv = () => download(`scoreboard-${new Date().toLocaleDateString("sv")}.csv`, asCsv(exported()));
  return [
    el("h3", {}, title),
    el("div", { id: "scores", tabindex: 0, role: "group", "aria-label": say("scores") }, table),
    el(
      "p.score-buttons",
      {},
      button(".button", { id: "share-scores" }, () => shareScores(exported()), say("sheet.share")),
      button(".button", { id: "save-scores" }, saveCsv, say("sheet.csv")),
    ),
  ];
}
