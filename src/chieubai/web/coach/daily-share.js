// Writes a daily result as a few lines with a link, and reads such a link.
// The link holds all that the comparison needs, and neither it nor the lines name a card.

import { gameInfo } from "../shared/app-config.js";
import { createDialog } from "../shared/dialog.js";
import { el, fill, find } from "../shared/dom.js";
import { language, say, signed } from "../shared/i18n.js";
import { address } from "../shared/navigation.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { shareField } from "../shared/sharing.js";

/** @typedef {{day: number, coins: number, face: number, name: string}} SharedResult */

const MAX_NAME = 40;
const DAY_MS = 86_400_000;

/**
 * Reads the result in the address, which is `#day=DAY&coins=COINS&face=FACE&name=NAME`.
 * @returns {SharedResult | null}
 */
export function resultInAddress() {
  const { day = "", coins = "", face, name = "" } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!/^\d{1,5}$/.test(day) || !/^-?\d{1,5}$/.test(coins)) return null;
  return { day: Number(day), coins: Number(coins), face: Number(face), name: [...name].slice(0, MAX_NAME).join("") };
}

/**
 * Names a day, which is counted from 1970.
 * @param {number} day
 */
export function dayName(day) {
  return new Date(day * DAY_MS).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });
}

/**
 * @param {string} game
 * @param {import("../shared/protocol.js").DailyResult} result
 * @param {number} streak
 */
function shareText(game, { day, coins, hard }, streak) {
  // The name isn't last, since chat apps take some marks at a link's end for punctuation.
  const fields = new URLSearchParams({ name: prefs.name, face: prefs.face, day: String(day), coins: String(coins) });
  const lines = [
    say("daily.share.title", { game: gameInfo(game).title, day: dayName(day) }),
    `${coins > hard ? "🏆" : coins === hard ? "🤝" : "🌼"} ${say("daily.share.coins", { coins: signed(coins), hard: signed(hard) })}`,
    streak > 1 && `🔥 ${say("daily.streak", { count: streak })}`,
    say("daily.share.dare"),
    `${location.origin}${address(`/${game}/daily`)}#${fields}`,
  ];
  return lines.filter(Boolean).join("\n");
}

/**
 * Opens the dialog from which a result is copied or shared.
 * @param {string} game
 * @param {import("../shared/protocol.js").DailyResult} result
 * @param {number} streak
 */
export function openShareDialog(game, result, streak) {
  const [box, lines] = [createDialog("share-daily", say("daily.share")), el("div")];
  const name = /** @type {HTMLInputElement} */ (el("input", { value: prefs.name, maxlength: MAX_NAME }));
  const draw = () =>
    fill(lines, shareField(shareText(game, result, streak), { id: "daily-text", label: say("daily.share") }));
  name.addEventListener("input", () => {
    savePrefs({ name: name.value.trim() });
    draw();
  });
  draw();
  const onlyHere =
    ["localhost", "127.0.0.1"].includes(location.hostname) && el("p.small", {}, say("daily.share.only_here"));
  fill(find(".body", box), el("label.option", {}, say("daily.share.name"), name), lines, onlyHere);
  box.showModal();
}

/** @param {SharedResult} friend */
export function friendName({ name }) {
  return name.trim() || say("daily.friend");
}
