// Plays the daily deal: the same for everyone, against Hard, with no coins at stake. A friend's link may name an
// earlier day's.

import { createDialog } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { language, say } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { tableAddress } from "../shared/table-address.js";
import { extendGame } from "../table/define-game.js";
import { netCoins } from "../table/result-panel.js";
import { askCoach } from "./api.js";
import { dayName, friendName, openShareDialog, resultInAddress } from "./daily-share.js";
import { onDayChange } from "./day-change.js";
import { sideBySide } from "./side-by-side.js";

/** @typedef {import("../table/define-game.js").Game} Game */
/** @typedef {import("./daily-share.js").SharedResult} SharedResult */

export const files = () => ["coach/daily.json", "coach/daily.css"];

const DAILY = { fixedRules: true, noCoins: true, oneDeal: true };
/** As in `table/dealer.py`. */
const DAY_IN_NUMBER = 100_000;

/**
 * Returns the game as the daily deal plays it.
 * @param {Game} game
 */
export async function adapt(game) {
  const friend = resultInAddress();
  if (!friend) return todaysDeal(game, null);
  const { today } = await askCoach("coach/daily", { game: game.name, day: 0 }); // nobody has a result to work out there
  const inHand = friend.day === today - 1 && prefs[begunKey(game)] === friend.day; // it was begun before midnight
  return friend.day < today && !inHand ? pastDeal(game, friend) : todaysDeal(game, friend, today);
}

/**
 * Returns the preference that holds the day whose deal is half played.
 * @param {Game} game
 */
function begunKey(game) {
  return `daily.begun.${game.name}`;
}

/**
 * @param {string} key
 * @param {SharedResult} friend
 */
function sayOf(key, friend) {
  return say(key, { name: friendName(friend), day: dayName(friend.day) });
}

/**
 * Returns the game for today's deal, with Hard's score on the result, and a button to share it.
 * @param {Game} game
 * @param {SharedResult | null} friend
 * @param {number} [openedOn] the day on which the friend's link was opened
 * @returns {Game}
 */
function todaysDeal(game, friend, openedOn = 0) {
  const note = el("div", { id: "daily", role: "status" });
  /** @type {import("../shared/protocol.js").DailyStanding | null} */
  let standing = null;
  let askedAbout = 0;
  let halfPlayed = false;
  let friendsDealIsOver = false;
  const nextAddress = () => `/${game.name}/daily${friendsDealIsOver ? "" : location.hash}`;

  /** @param {import("../table/types.js").State} state */
  function greeting({ deal }) {
    if (!friend) return location.hash && say("daily.bad_link");
    if (friend.day > openedOn) return sayOf("daily.not_yet", friend);
    return sayOf(deal === friend.day ? "daily.challenge" : "daily.finish_first", friend);
  }

  function draw() {
    if (!standing?.last) return fill(note);
    const { today, last, streak, next_at } = standing;
    const time = new Date(next_at * 1000).toLocaleString(language, { hour: "numeric", minute: "2-digit" });
    fill(
      note,
      sideBySide(last.coins, friend?.day === last.day ? friend : null, last.hard),
      button(".button", { id: "share-result" }, () => openShareDialog(game.name, last, streak), say("daily.share")),
      streak > 0 && el("strong", {}, say("daily.streak", { count: streak })),
      last.day < today
        ? el("a.button", { href: nextAddress() }, say("daily.today"))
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
  onDayChange(() => halfPlayed || go(nextAddress(), { replace: true }));

  return extendGame(game, {
    mat: {
      draw(state, ...rest) {
        halfPlayed = state.moved > 0 && !state.over;
        friendsDealIsOver = state.deal === friend?.day && state.over;
        const begun = halfPlayed ? state.deal : 0;
        if ((prefs[begunKey(game)] ?? 0) !== begun) savePrefs({ [begunKey(game)]: begun });
        game.mat.draw(state, ...rest);
      },
    },
    mode: {
      ...DAILY,
      greeting,
      path: `${game.name}/daily`,
      resultNote({ deal }) {
        if (deal !== askedAbout) fetchStanding(deal);
        draw();
        return note;
      },
      resultButtons: (review) => [review, el("a.button.main", { href: tableAddress(game.name) }, say("to_table"))],
    },
  });
}

/**
 * Returns the game for the earlier day's deal that a friend has shared.
 * @param {Game} game
 * @param {SharedResult} friend
 * @returns {Game}
 */
function pastDeal(game, friend) {
  const dayOf = (/** @type {number} */ deal) => (deal < DAY_IN_NUMBER ? null : deal % DAY_IN_NUMBER);
  showEarlierResultIfPlayed(game.name, friend);
  return extendGame(game, {
    mode: {
      ...DAILY,
      greeting: () => sayOf("daily.challenge", friend),
      path: `${game.name}/past_daily`,
      isWrongDeal(send, { deal }) {
        if (dayOf(deal) === friend.day) return false;
        send({ type: "past_daily", day: friend.day });
        return true;
      },
      resultNote({ deal, events, seat }) {
        const day = dayOf(deal) ?? friend.day; // another tab may have asked for another day's
        return el(
          "div",
          { id: "daily" },
          sideBySide(netCoins(events, seat), day === friend.day ? friend : null),
          el("span.small", {}, say("daily.past", { day: dayName(day) })),
        );
      },
      resultButtons: (review) => [review, el("a.button.main", { href: `/${game.name}/daily` }, say("daily.today"))],
    },
  });
}

/**
 * Shows both results at once, if the player played that deal on its day.
 * @param {string} game
 * @param {SharedResult} friend
 */
async function showEarlierResultIfPlayed(game, friend) {
  const { last } = (await askCoach("coach/daily", { game, day: friend.day }).catch(() => null)) ?? {};
  if (!last) return;
  const box = createDialog("played-already", say("daily.played", { day: dayName(friend.day) }));
  fill(find(".body", box), sideBySide(last.coins, friend, last.hard));
  box.showModal();
}
