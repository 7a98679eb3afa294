// A table with take-backs and open cards, and no coins. It may begin from a moment in another deal.

import { el, fill } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { dealInAddress } from "./api.js";
import { button, OpenHands, panel } from "./study.js";

/**
 * @param {import("../table/types.js").Game} game
 * @returns {import("../table/types.js").Game}
 */
export function adapt(game) {
  const [{ deal, seat, at }, hands, title] = [dealInAddress(), new OpenHands(), el("h2", { id: "study-title" })];
  let current = 0;
  /** @type {(message: object) => void} */
  let send = () => {};
  const takeBack = button("", () => send({ type: "take_back", deal: current }), "take-back");
  fill(panel, title, takeBack, hands.element);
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
      title.textContent = say("practice.title");
      takeBack.textContent = say("practice.take_back");
      takeBack.setAttribute("aria-disabled", String(!state.moved));
      hands.draw(game, state);
    },
    resultButtons: () => [button(say("practice.take_back"), () => takeBack.click())],
  };
}
