// Adds the sâm, báo and đền to the climbing games' mat: the seats' marks, and each event's words and motion.

import { describeEvent } from "../../web/climbing/event-text.js";
import { animateEvent, drawCentre, showBlow } from "../../web/climbing/mat.js";
import { el, find } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { celebrate, showBanner, showBriefly } from "../../web/table/animations.js";
import { playerAt, react, seatElement } from "../../web/table/seats.js";
import { playSound } from "../../web/table/sound.js";

/** @typedef {import("./types.js").State} State */

/** The events that leave a seat marked as a loser. */
const PENALTIES = ["not_blocked", "ended_on_twos", "frozen"];

/**
 * Draws the pile and its caption, and lights the mat's edge while a sâm runs.
 * @param {State} state
 */
export function drawMat(state) {
  const { asking, caller, stake } = state.scene;
  const isRunning = caller !== null && !state.over;
  drawCentre(state);
  find("#mat").classList.toggle("in-sam", isRunning);
  const caption = find("#centre .caption");
  if (asking) caption.textContent = say("caption.asking");
  if (isRunning) caption.prepend(el("strong", {}, say("caption.sam", { stake })), " ");
}

/**
 * Returns a seat's count of cards, its mark, and its row in the result.
 * @param {State} state
 * @param {number} seat
 * @returns {import("../../web/table/types.js").SeatStatus}
 */
export function seatStatus({ scene, events, over, winner }, seat) {
  const count = scene.counts[seat];
  const usual = { count, few: count <= 2 && !over, active: scene.turn === seat, order: count };
  const did = (/** @type {string} */ name) => events.some((it) => it.event === name && it.seat === seat);
  const isCaller = seat === scene.caller;
  if (seat === winner) return { ...usual, mark: "placed", label: say(isCaller ? "mark.sam" : "mark.1"), order: -1 };
  if (over) {
    const penalty = PENALTIES.find(did) ?? (isCaller && "blocked");
    return penalty ? { ...usual, mark: "penalised", label: say(`mark.${penalty}`), order: 11 } : usual;
  }
  if (isCaller) return { ...usual, mark: "placed", label: say("mark.sam") };
  if (scene.asking && did("declined")) return { ...usual, mark: "resting", label: say("button.no_call") };
  if (scene.passed.includes(seat)) return { ...usual, mark: "resting", label: say("mark.passed") };
  return count === 1 ? { ...usual, mark: "placed", label: say("mark.last_card") } : usual;
}

/** @type {typeof describeEvent} */
export function describe(state, event) {
  const described = describeEvent(state, event);
  return event.event === "declined" ? { ...described, tone: "quiet" } : described;
}

/** @type {typeof animateEvent} */
export function animate(state, event, from) {
  const text = () => describe(state, event).text;
  switch (event.event) {
    case "declined":
      // The last answer is gone from the state as soon as it is given.
      showBriefly(el("span.bubble", {}, say("button.no_call")), seatElement(event.seat), 800);
      return playSound("knock");
    case "called":
      showBanner(text(), "loud");
      return playSound("gong");
    case "made":
      showBanner(text(), "loud");
      if (event.seat === state.seat) celebrate();
      react(state, event.seat, "wins");
      return playSound("firecrackers");
    case "blocked":
      return showBlow(state, "event.blocked", event.seat, event.caller);
    case "cut":
      return showBlow(state, "moment.cut", event.seat, event.payer);
    case "last_card":
      showBanner(text());
      return playSound("placed");
    case "not_blocked":
      showBanner(say("moment.den", playerAt(state, event.seat)), "cold");
      react(state, event.seat, "stung");
      return playSound("chill");
    default:
      return animateEvent(state, event, from);
  }
}
