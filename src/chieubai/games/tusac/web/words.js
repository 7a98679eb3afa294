// Tứ Sắc's events, in the reader's language.

import { say } from "../../web/shared/words.js";
import { who } from "../../web/table/seats.js";
import { deck } from "./cards.js";

/**
 * How a card came to be on offer.
 * @param {import("./types.js").State} state
 * @param {import("./scene.js").ShownOffer} offer
 */
export function offered(state, { card, how, seat, near }) {
  return say(`offer.${how}`, { ...who(state, how === "passed_on" ? near : seat), card: deck.name(card) });
}

/**
 * Whose claim beat the reader's, and why.
 * @param {import("./types.js").State} state
 * @param {import("../../web/table/types.js").GameEvent} event
 */
export function outbid(state, { seat, theirs, yours }) {
  const { name } = who(state, seat);
  if (theirs === yours) return say("outbid.nearer", { name });
  return say("outbid.higher", { name, theirs: say(`claim.${theirs}`), yours: say(`claim.${yours}`) });
}

/** @type {import("../../web/table/define-game.js").Game["events"]["describe"]} */
export function tell(state, event) {
  const { cards } = event;
  if (event.event === "dead") return { text: say("event.dead"), cards, tone: "quiet" };
  const player = who(state, event.seat);
  switch (event.event) {
    case "outbid":
      return { text: outbid(state, event), tone: "loud" };
    case "went_out": {
      const text = say(event.stands ? "event.went_out" : "event.miscounted", { ...player, ...event });
      return { text, cards, tone: "loud" };
    }
    case "quan":
    case "took":
      return { text: say(`event.${event.event}`, player), cards, tone: "loud" };
    default:
      return { text: say(`event.${event.event}`, player), cards };
  }
}
