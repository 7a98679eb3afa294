// Puts Phỏm's events into the player's language.

import { say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";

/**
 * Describes an event for the log.
 * @type {import("../../web/table/define-game.js").Game["events"]["describe"]}
 */
export function describeEvent(state, event) {
  if (event.event === "counted") {
    const score = (/** @type {number} */ seat) =>
      `${playerAt(state, seat).name} ${event.mom.includes(seat) ? say("mark.mom").toLowerCase() : event.points[seat]}`;
    return { text: say("event.counted", { scores: event.order.map(score).join(", ") }), tone: "loud" };
  }
  const [player, { cards }] = [playerAt(state, event.seat), event];
  switch (event.event) {
    case "drew":
      return { text: say("event.drew", player), cards, tone: "quiet" };
    case "took":
      return { text: say(event.chot ? "event.took_chot" : "event.took", player), cards, tone: "loud" };
    case "moved":
      return { text: say("event.moved", playerAt(state, event.to)), cards, tone: "quiet" };
    case "went_out": {
      const text = say("event.went_out", { ...player, way: say(`mark.${event.way}`).toLowerCase() });
      return { text, cards: [...event.melds, event.loose].join(" "), tone: "loud" };
    }
    case "mom":
      return { text: say("event.mom", player), tone: "loud" };
    default:
      return { text: say(`event.${event.event}`, player), cards };
  }
}
