// Draws a daily deal's results side by side.

import { el } from "../shared/dom.js";
import { framed, personPortrait } from "../shared/faces.js";
import { say, signed } from "../shared/i18n.js";
import { cpuPortrait } from "../shared/portraits.js";
import { prefs } from "../shared/prefs.js";
import { friendName } from "./daily-share.js";

/**
 * Draws the player's coins beside a friend's, Hard's, or both.
 * @param {number} own
 * @param {import("./daily-share.js").SharedResult | null} friend
 * @param {number} [hard]
 */
export function sideBySide(own, friend, hard) {
  const results = [
    { name: say("you"), coins: own, portrait: personPortrait(prefs.face, 0) },
    ...(friend ? [{ name: friendName(friend), coins: friend.coins, portrait: personPortrait(friend.face, 1) }] : []),
    ...(hard === undefined ? [] : [{ name: say("daily.hard"), coins: hard, portrait: cpuPortrait(0) }]),
  ];
  const most = Math.max(...results.map(({ coins }) => coins));
  const column = (/** @type {(typeof results)[number]} */ { name, coins, portrait }) =>
    el(
      `li.${coins === most ? "ahead" : ""}`,
      {},
      framed(portrait, coins === most ? "glad" : ""),
      el("bdi", {}, name),
      " ",
      el("b", {}, signed(coins)),
    );
  return el("ul.side-by-side", {}, results.map(column));
}
