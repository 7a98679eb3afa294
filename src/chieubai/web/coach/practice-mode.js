// Plays a practice deal, with take-backs, open cards and no coins. It may begin from a moment in another deal.

import { toolButton } from "../shared/app-shell.js";
import { tableAddress } from "../shared/table-address.js";
import { extendGame } from "../table/define-game.js";
import { dealInAddress } from "./api.js";
import { setTools, toolLink } from "./coach-panel.js";
import { OpenHands } from "./open-hands.js";
import { phraseButton } from "./phrase-button.js";

export { files } from "./coach-panel.js";

/**
 * Returns the game as practice plays it, and puts practice's buttons in the top bar.
 * @param {import("../table/define-game.js").Game} game
 * @returns {import("../table/define-game.js").Game}
 */
export function adapt(game) {
  const [{ deal, seat, at }, hands] = [dealInAddress(), new OpenHands()];
  let current = 0;
  /** @type {import("../table/types.js").Send} */
  let send = () => {};
  /** The deal and move that a take-back led to, where an automatic pass would only undo it. */
  let takenBackTo = "";
  let takenBackFrom = -1;
  const takeBack = toolButton("take-back", "undo", "practice.take_back", () => {
    takenBackFrom = current;
    send({ type: "take_back", deal: current });
  });
  setTools(toolLink(tableAddress(game.name), "play", "to_table.short"), takeBack, hands.toggle);
  return extendGame(game, {
    mode: {
      path: `${game.name}/practice`,
      noCoins: true,
      onFirstState(sendTo, state) {
        send = sendTo;
        // Back and a reload keep the deal in hand. A fresh visit needs an unfinished deal with the player's rules.
        const stale = !deal && !history.state && (state.over || state.rules !== state.settings.rules);
        if (deal) send({ type: "set_up", token: deal, seat, at });
        if (stale) send({ type: "new_deal", deal: state.deal });
        history.replaceState("arrived", "", location.pathname); // or a reload would lose the moves made since
        return stale;
      },
      resultButtons: () => [phraseButton("practice.take_back", () => takeBack.click())],
    },
    moves: {
      passesAutomatically: (state) =>
        game.moves.passesAutomatically(state) && `${state.deal} ${state.moved}` !== takenBackTo,
    },
    mat: {
      draw(state, ...rest) {
        game.mat.draw(state, ...rest);
        if (current === takenBackFrom && state.deal !== current) takenBackTo = `${state.deal} ${state.moved}`;
        current = state.deal;
        takeBack.setAttribute("aria-disabled", String(!state.moved));
        hands.draw(game, state);
      },
    },
  });
}
