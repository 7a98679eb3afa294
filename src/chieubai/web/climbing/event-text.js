// Puts a climbing game's sets, refusals and events into the player's language.

import { rankName, rankText } from "../cards/deck.js";
import { split } from "../shared/dom.js";
import { capitalise, say } from "../shared/i18n.js";
import { playerAt } from "../table/seats.js";
import { deck } from "./deck.js";

/**
 * Names a set, such as "Pair of 8s".
 * @param {{cards: string, kind: string, length: number}} set
 */
export function setName({ cards, kind, length }) {
  const top = cards.slice(-2);
  const ranks = [...new Set(split(cards).map(rankText))];
  const run = ranks.length > 3 ? `${ranks[0]}–${ranks.at(-1)}` : ranks.join("-");
  const key = kind === "straight" && length === 3 ? "set.short_straight" : `set.${kind}`;
  return capitalise(say(key, { length, run, rank: rankName(top), card: deck.name(top) }));
}

/**
 * Says why the referee would refuse a set.
 * @param {import("./scene.js").PlayRefusal} refusal
 */
export function refusalText({ code, details }) {
  if (code === "other_kind") return say(`needed.${details.kind}`, details);
  return say(`why.${code}`, { card: details.cards && deck.name(split(String(details.cards)).at(-1) ?? "") });
}

/**
 * Describes an event for the log.
 * @type {import("../table/define-game.js").Game["events"]["describe"]}
 */
export function describeEvent(state, event) {
  const player = playerAt(state, event.seat);
  switch (event.event) {
    case "played":
      return { text: say("event.played", player), cards: event.cards };
    case "passed":
      return { text: say("event.passed", player), tone: "quiet" };
    case "leads":
      return { text: say("event.leads", player), tone: "heading" };
    case "went_out":
      return { text: say(`event.went_out.${event.place}`, player), tone: "loud" };
    case "instant_win": {
      const text = say("event.instant_win", { ...player, way: say(`instant.${event.way}`) });
      return { text, cards: event.cards, tone: "loud" };
    }
    default:
      return { text: say(`event.${event.event}`, player), cards: event.cards, tone: "loud" };
  }
}
