import { coin, flower } from "../shared/art.js";
import { el, fill, find } from "../shared/dom.js";
import { number, say } from "../shared/words.js";

/** @typedef {import("./types.js").State} State */

// The CPUs are named for their flowers.
const CPU_NAMES = ["Cúc", "Mai", "Đào", "Sen"];
const SIDES = [[], [], ["bottom", "top"], ["bottom", "right", "left"], ["bottom", "right", "top", "left"]];

/**
 * A seat, as the blanks of a phrase.
 * @param {State} state
 * @param {number} seat
 */
export function who(state, seat) {
  const you = seat === state.seat;
  return { you, name: you ? say("you") : (state.names[seat] ?? cpuName(seat, state.names.some(Boolean))) };
}

/**
 * @param {number} seat
 * @param {boolean} amongPeople who may be named for flowers too
 */
export function cpuName(seat, amongPeople) {
  return amongPeople ? say("cpu_name", { name: CPU_NAMES[seat] }) : CPU_NAMES[seat];
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function sideOf({ purses, seat: own }, seat) {
  return SIDES[purses.length][(seat - Math.max(own, 0) + purses.length) % purses.length];
}

/** @param {number} seat */
export function seatElement(seat) {
  return find(`.seat[data-seat="${seat}"]`);
}

/**
 * @param {import("./types.js").Game} game
 * @param {State} state
 * @param {(seat: number) => string} standIn words for a seat that a CPU is minding
 */
export function drawSeats(game, state, standIn) {
  const seats = state.purses.length;
  if (find("#seats").dataset.showing !== `${seats} ${state.seat}`) {
    find("#seats").dataset.showing = `${seats} ${state.seat}`;
    const sides = SIDES[seats].map((side, place) => ({ side, seat: (Math.max(state.seat, 0) + place) % seats }));
    const plaque = (/** @type {{side: string, seat: number}} */ { side, seat }) =>
      el(`div.seat.${side}`, { "data-seat": seat, role: "img" }, flower(seat), el("span.about"), el("span.holding"));
    fill(find("#seats"), sides.map(plaque));
  }
  for (const [seat, purse] of state.purses.entries()) {
    const { count, few, active, mark, label = standIn(seat) } = game.standing(state, seat);
    const { name } = who(state, seat);
    const element = seatElement(seat);
    // A name has little room here, so a CPU among people wears a badge instead.
    const cpu = state.names.some(Boolean) && !state.names[seat];
    element.dataset.cpu = cpu ? say("cpu") : "";
    element.classList.toggle("active", active);
    element.dataset.mark = mark ?? "";
    fill(
      find(".about", element),
      el("span.name", {}, cpu ? CPU_NAMES[seat] : name),
      el("span.purse", {}, coin(), number(purse)),
    );
    fill(
      find(".holding", element),
      count > 0 && el(`span.count.${few ? "few" : ""}`, {}, String(count)),
      label && el("span.mark", {}, label),
    );
    const facts = [
      name,
      say("coins", { count: purse }),
      count && say("cards", { count }),
      label,
      active && say("to_play"),
    ];
    element.setAttribute("aria-label", facts.filter(Boolean).join(", "));
  }
}
