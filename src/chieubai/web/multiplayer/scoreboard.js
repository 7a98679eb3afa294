// Draws a shared table's scoreboard.

import { el } from "../shared/dom.js";
import { say, signed } from "../shared/i18n.js";
import { cpuName } from "../table/seats.js";

/**
 * Draws a row for each person, with the total first and then the deals, latest first. Only the deals can scroll out of
 * sight.
 * @param {import("../shared/protocol.js").RoomState} company
 * @param {import("../shared/protocol.js").DealScore[]} scores
 */
export function scoreboard({ people }, scores) {
  if (!scores.length) return [];
  const deals = [...scores].reverse();
  const total = (/** @type {string} */ account) => deals.reduce((sum, { coins }) => sum + (coins[account] ?? 0), 0);
  const accounts = [...new Set(scores.flatMap(({ coins }) => Object.keys(coins)))].sort((a, b) => total(b) - total(a));
  const row = (/** @type {string} */ account) => {
    const name = people.find(({ id }) => id === Number(account))?.name ?? cpuName(Number(account), true);
    const cells = deals.map(({ coins }) => el("td", {}, account in coins ? signed(coins[account]) : "–"));
    return el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, name)), el("td", {}, signed(total(account))), cells);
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
  return [
    el("h3", {}, say("scores")),
    el("div", { id: "scores", tabindex: 0, role: "group", "aria-label": say("scores") }, table),
  ];
}
