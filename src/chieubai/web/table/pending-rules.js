// Applies the variant of a game that was chosen on the home page. It waits in the preferences until the table opens.

import { say } from "../shared/i18n.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { showBanner } from "./animations.js";

/**
 * Switches the table to the chosen variant: at once if the player hasn't moved, and otherwise from the next deal.
 * @param {import("./define-game.js").Game} game
 * @param {import("./types.js").Send} send
 * @param {import("./types.js").State} state the table's first
 * @returns {boolean} whether another state is coming, to be shown in this one's place
 */
export function applyPendingRules({ name, settings: { variantOf } }, send, state) {
  const variant = prefs[`way.${name}`];
  if (!variant || !variantOf) return false;
  savePrefs({ [`way.${name}`]: "" });
  // The number of players has nothing to do with the variant.
  const players = state.settings.rules.split(" ").filter((word) => word.startsWith("players="));
  if (variantOf(state.settings.rules) !== variant) send({ type: "settings", rules: [variant, ...players].join(" ") });
  if (variantOf(state.rules) === variant) return false;
  const begun = state.moved > 0 && !state.over;
  if (begun) showBanner(say("way.from_next"), "note");
  else send({ type: "new_deal", deal: state.deal });
  return !begun;
}
