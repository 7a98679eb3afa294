// Plays the daily deal: the same for everyone, against Hard, with no coins at stake.

import { el, fill } from "../shared/dom.js";
import { language, say, signed } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { tableAddress } from "../shared/table-address.js";
import { extendGame } from "../table/define-game.js";
import { askCoach } from "./api.js";
import { onDayChange } from "./day-change.js";

export const files = () => ["coach/daily.json", "coach/daily.css"];

/**
 * Returns the game as the daily deal plays it, with Hard's score on the result.
 * @param {import("../table/define-game.js").Game} game
 * @returns {import("../table/define-game.js").Game}
 */
export function adapt(game) {
  const note = el("div", { id: "daily", role: "status" });
  /** @type {import("../shared/protocol.js").DailyStanding | null} */
  let standing = null;
  let askedAbout = 0;
  let halfPlayed = false;

  function draw() {
    if (!standing?.last) return fill(note);
    const { today, last, streak, next_at } = standing;
    const time = new Date(next_at * 1000).toLocaleString(language, {
      hour: "numeric",
      minute: "2-digit",
    });
    fill(
      note,
      el("strong", {}, say("daily.beside", { coins: signed(last.coins), hard: signed(last.hard) })),
      streak > 0 && el("span", {}, say("daily.streak", { count: streak })),
      last.day < today
        ? el("a.button", { href: `/${game.name}/daily` }, say("daily.today"))
        : el("span.small", {}, say("daily.next", { time })),
    );
  }

  /** @param {number} day */
  async function fetchStanding(day) {
    [askedAbout, standing] = [day, null];
    standing = await askCoach("coach/daily", { game: game.name }).catch(() => null);
    draw();
  }

  // A deal that has been begun may be finished first, and its result then offers today's.
  onDayChange(() => halfPlayed || go(`/${game.name}/daily`, { replace: true }));

  return extendGame(game, {
    mat: {
      draw(state, select) {
        halfPlayed = state.moved > 0 && !state.over;
        game.mat.draw(state, select);
      },
    },
    mode: {
      path: `${game.name}/daily`,
      fixedRules: true,
      noCoins: true,
      oneDeal: true,
      resultNote({ deal }) {
        if (deal !== askedAbout) fetchStanding(deal);
        draw();
        return note;
      },
      resultButtons: (review) => [review, el("a.button.main", { href: tableAddress(game.name) }, say("to_table"))],
    },
  });
}
