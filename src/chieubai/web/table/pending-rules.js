// A way of play that was chosen on the home page waits in the preferences until the player sits down.

import { say } from "../shared/i18n.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { showBanner } from "./animations.js";

/**
 * @param {import("./define-game.js").Game} game
 * @param {import("./types.js").Send} send
 * @param {import("./types.js").State} state the first
 * @returns {boolean} whether another state is coming, to be shown in this one's place
 */
export function applyPendingRules({ name, settings: { variantOf } }, send, state) {
  const variant = prefs[`way.${name}`];
  if (!variant || !variantOf) return false;
  savePrefs({ [`way.${name}`]: "" });
  // The number of players has nothing to do with the way of play.
  const players = state.settings.rules.split(" ").filter((word) => word.startsWith("players="));
  if (variantOf(state.settings.rules) !== variant) send({ type: "settings", rules: [variant, ...players].join(" ") });
  if (variantOf(state.rules) === variant) return false;
  const begun = state.moved > 0 && !state.over;
  if (begun) showBanner(say("way.from_next"), "note");
  else send({ type: "new_deal", deal: state.deal });
  return !begun;
}
