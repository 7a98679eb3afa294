// Puts Tứ Sắc's events into the player's language.

import { say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";

/**
 * Says how a card came to be on offer.
 * @param {import("./types.js").State} state
 * @param {import("./scene.js").ShownOffer} offer
 */
export function offerText(state, { card, how, seat, near }) {
  return say(`offer.${how}`, { ...playerAt(state, how === "passed_on" ? near : seat), card: deck.name(card) });
}

/**
 * Says whose claim beat the player's, and why.
 * @param {import("./types.js").State} state
 * @param {import("../../web/table/types.js").GameEvent} event
 */
export function outbidText(state, { seat, theirs, yours }) {
  const { name } = playerAt(state, seat);
  if (theirs === yours) return say("outbid.nearer", { name });
  return say("outbid.higher", { name, theirs: say(`claim.${theirs}`), yours: say(`claim.${yours}`) });
}

/**
 * Describes an event for the log.
 * @type {import("../../web/table/define-game.js").Game["events"]["describe"]}
 */
export function describeEvent(state, event) {
  const { cards } = event;
  if (event.event === "dead") return { text: say("event.dead"), cards, tone: "quiet" };
  const player = playerAt(state, event.seat);
  switch (event.event) {
    case "outbid":
      return { text: outbidText(state, event), tone: "loud" };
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
