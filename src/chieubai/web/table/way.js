// A way of play that was chosen on the home page waits in the preferences until the player sits down.

import { prefs, remember } from "../shared/prefs.js";
import { say } from "../shared/words.js";
import { moment } from "./motion.js";

/**
 * @param {import("./define-game.js").Game} game
 * @param {import("./types.js").Send} send
 * @param {import("./types.js").State} state the first
 * @returns {boolean} whether another state is coming, to be shown in this one's place
 */
export function takeChosenWay({ name, settings: { variantOf } }, send, state) {
  const way = prefs[`way.${name}`];
  if (!way || !variantOf) return false;
  remember({ [`way.${name}`]: "" });
  // The number of players has nothing to do with the way of play.
  const players = state.settings.rules.split(" ").filter((word) => word.startsWith("players="));
  if (variantOf(state.settings.rules) !== way) send({ type: "settings", rules: [way, ...players].join(" ") });
  if (variantOf(state.rules) === way) return false;
  const begun = state.moved > 0 && !state.over;
  if (begun) moment(say("way.from_next"), "note");
  else send({ type: "new_deal", deal: state.deal });
  return !begun;
}
