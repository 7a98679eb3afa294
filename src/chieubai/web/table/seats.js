// Names the players, and draws their seats around the mat.

import { el, fill, fillIfChanged, find } from "../shared/dom.js";
import { coin } from "../shared/drawings.js";
import { framed, personPortrait } from "../shared/faces.js";
import { formatNumber, say } from "../shared/i18n.js";
import { cpuPortrait } from "../shared/portraits.js";
import { prefs } from "../shared/prefs.js";
import { later } from "../shared/screen-lifetime.js";
import { showBriefly } from "./animations.js";

/** @typedef {import("./types.js").State} State */

// The CPUs are named for their flowers.
const CPU_NAMES = ["Cúc", "Mai", "Đào", "Sen"];
const TITLES = /^(bà|ông|cụ|cố|bác|cô|chú|dì|cậu|mợ|thím|dượng|má|mẹ|ba|bố) /i;
const FAMILY_NAME_LAST = / (nguy[eễ]n|tr[aầ]n|l[eê]|ph[aạ]m|hu[yỳ]nh|phan|v[oõ]|b[uù]i|ng[oô]|tr[uư][oơ]ng)$/i;
const SIDES = [[], [], ["bottom", "top"], ["bottom", "right", "left"], ["bottom", "right", "top", "left"]];
const BOT_MARK = " (bot)";
const REACTION_MS = 1700;

/**
 * Returns a seat's name, and whether it is the player's own, to fill the blanks of a phrase.
 * @param {State} state
 * @param {number} seat
 */
export function playerAt(state, seat) {
  const you = seat === state.seat;
  return { you, name: you ? say("you") : (state.names[seat] ?? cpuName(seat, state.names.some(Boolean))) };
}

/**
 * Returns the name of the CPU in a seat.
 * @param {number} seat
 * @param {boolean} amongPeople whether to mark it as a CPU, since people may be named for flowers too
 */
export function cpuName(seat, amongPeople) {
  return amongPeople ? say("cpu_name", { name: CPU_NAMES[seat] }) : CPU_NAMES[seat];
}

/**
 * Returns the side of the mat that a seat is on. The player's own is at the bottom.
 * @param {State} state
 * @param {number} seat
 */
export function sideOf({ purses, seat: own }, seat) {
  return SIDES[purses.length][(seat - Math.max(own, 0) + purses.length) % purses.length];
}

/**
 * Returns a seat's element on the mat.
 * @param {number} seat
 */
export function seatElement(seat) {
  return find(`.seat[data-seat="${seat}"]`);
}

/**
 * @param {State} state
 * @param {number} seat
 */
function isCpu(state, seat) {
  return seat !== state.seat && !state.names[seat];
}

/**
 * Draws a CPU's face, or the one that a person has chosen.
 * @param {State} state
 * @param {number} seat
 */
export function avatar(state, seat, mood = "") {
  const face = seat === state.seat ? prefs.face : state.faces?.[seat];
  return framed(isCpu(state, seat) ? cpuPortrait(seat) : personPortrait(face, seat), mood);
}

/**
 * Makes a CPU pull a face and say a word. It does nothing for a person's seat.
 * @param {State} state
 * @param {number} seat
 * @param {"gloats" | "stung" | "chilled" | "wins"} how
 */
export function react(state, seat, how) {
  if (!isCpu(state, seat)) return;
  const face = find(".avatar", seatElement(seat));
  face.dataset.mood = how === "gloats" || how === "wins" ? "glad" : "upset";
  later(() => face.removeAttribute("data-mood"), REACTION_MS);
  showBriefly(el("span.bubble.speech", {}, say(`react.${how}.${seat}`)), seatElement(seat), REACTION_MS);
}

/**
 * Draws each seat's name, purse, card backs and mark.
 * @param {import("./define-game.js").Game} game
 * @param {State} state
 * @param {(seat: number) => string} awayLabel returns the label of a seat that a CPU is playing for someone who is away
 */
export function drawSeats(game, state, awayLabel) {
  const seats = state.purses.length;
  const place = (/** @type {string} */ side, /** @type {number} */ index) => {
    const seat = (Math.max(state.seat, 0) + index) % seats;
    const parts = [avatar(state, seat), el("span.about"), el("span.holding"), el("span.mark")];
    return el(`div.place.${side}`, {}, el(`div.seat.${side}`, { "data-seat": seat, role: "img" }, parts));
  };
  fillIfChanged(find("#seats"), [state.seat, state.names.map(Boolean), state.faces, prefs.face], () =>
    SIDES[seats].map(place),
  );
  for (const [seat, purse] of state.purses.entries()) {
    const { count, few, active = false, mark, label = awayLabel(seat) } = game.mat.seatStatus(state, seat);
    const { name, you } = playerAt(state, seat);
    const element = seatElement(seat);
    // A name has little room here, so a CPU among people wears a badge instead.
    const badge = state.names.some(Boolean) && isCpu(state, seat);
    element.dataset.cpu = badge ? say("cpu") : name.endsWith(BOT_MARK) ? "Bot" : "";
    element.classList.toggle("active", active);
    element.dataset.mark = mark ?? "";
    fill(
      find(".about", element),
      el("span.name", {}, badge ? CPU_NAMES[seat] : name.replace(BOT_MARK, "")),
      !game.mode.source && !game.mode.noCoins && el("span.purse", {}, coin(), formatNumber(purse)),
    );
    shorten(find(".name", element));
    fill(
      find(".holding", element),
      count > 0 && !you && [cardBacks(count), el(`span.count.${few ? "few" : ""}`, {}, String(count))],
    );
    fill(find(".mark", element), label);
    const facts = [
      name,
      !game.mode.source && !game.mode.noCoins && say("coins", { count: purse }),
      count && say("cards", { count }),
      label,
      active && say("to_play"),
    ];
    element.setAttribute("aria-label", facts.filter(Boolean).join(", "));
  }
}

/**
 * Drops a name's words until it fits, since half a word may be another word. A Vietnamese name ends with the word that
 * its owner is called by. An elder's title must stay, and so must a given name that comes before the family's.
 * @param {HTMLElement} name
 */
function shorten(name) {
  const words = name.textContent.split(/ (?![\d(])/); // a number or a mark is no name by itself
  const titled = TITLES.test(name.textContent);
  const fromTheEnd = titled || FAMILY_NAME_LAST.test(name.textContent);
  while (words.length > (titled ? 2 : 1) && name.scrollWidth > name.clientWidth) {
    words.splice(fromTheEnd ? -1 : 0, 1);
    name.textContent = words.join(" ");
  }
}

/** @param {number} count */
function cardBacks(count) {
  return el(
    "span.backs",
    {},
    Array.from({ length: count }, (_, at) => el("i", { "--turn": at - (count - 1) / 2 })),
  );
}
