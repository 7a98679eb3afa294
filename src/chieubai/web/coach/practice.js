// A table with take-backs and open cards, and no coins. It may begin from a moment in another deal.

import { el, fill } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { dealInAddress } from "./api.js";
import { button, OpenHands, panel, tools } from "./study.js";

/**
 * @param {import("../table/types.js").Game} game
 * @returns {import("../table/types.js").Game}
 */
export function adapt(game) {
  const [{ deal, seat, at }, hands] = [dealInAddress(), new OpenHands()];
  let current = 0;
  /** @type {(message: object) => void} */
  let send = () => {};
  const takeBack = button("practice.take_back", () => send({ type: "take_back", deal: current }));
  fill(tools, button("to_table", `/${game.name}`), takeBack, hands.toggle);
  fill(panel, el("h2", { id: "study-title", "data-say": "practice.title" }, say("practice.title")), hands.element);
  panel.classList.add("practice");
  return {
    ...game,
    path: `${game.name}/practice`,
    arrived(sendTo) {
      send = sendTo;
      if (deal) send({ type: "set_up", token: deal, seat, at });
      history.replaceState(null, "", location.pathname); // or a reload would lose the moves made since
    },
    drawCentre(state, select) {
      game.drawCentre(state, select);
      current = state.deal;
      takeBack.setAttribute("aria-disabled", String(!state.moved));
      hands.draw(game, state);
    },
    resultButtons: () => [button("practice.take_back", () => takeBack.click())],
  };
}
