// Draws the dialog that shows which cards have been played, and which are still unseen.

import { closeDialog, createDialog } from "../../web/shared/dialog.js";
import { el, fill, findAll, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { onLeave } from "../../web/shared/screen-lifetime.js";
import { deck } from "./cards.js";

/** @type {import("./types.js").State | undefined} */
let shown;

function forget() {
  shown = undefined;
}

/** Opens the card tracker's dialog. */
export function openTracker() {
  const box = createDialog("tracker", say("tracker"));
  if (shown) drawTracker(shown);
  box.showModal();
}

/**
 * Remembers the latest state, and redraws the tracker if it is open.
 * @param {import("./types.js").State} state
 */
export function drawTracker(state) {
  if (!shown) onLeave(forget);
  shown = state;
  if (state.helps_off) return closeDialog("tracker");
  const played = state.events.filter(({ event }) => event === "played").flatMap(({ cards }) => split(cards));
  const cell = (/** @type {string} */ card) => {
    const where = played.includes(card) ? "played" : split(state.scene.hand).includes(card) ? "yours" : "unseen";
    const row = deck.row(card);
    row.setAttribute("aria-label", `${deck.name(card)}: ${say(`tracker.${where}`)}`);
    row.dataset.where = where;
    return row;
  };
  for (const body of findAll("#tracker .body")) {
    const cards = [..."2AKQJT9876543"].flatMap((rank) => [..."SCDH"].map((suit) => rank + suit));
    fill(body, el("p.small", {}, say("tracker.about")), el("div.tracked-cards", {}, cards.map(cell)));
  }
}
