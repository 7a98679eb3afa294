// Draws Tứ Sắc's mat: each seat's laid groups, the stock, and the doors where offered and dead cards lie.

import { createDialog } from "../../web/shared/dialog.js";
import { button, el, fill, fillIfChanged, find, findAll } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { watchSize } from "../../web/shared/screen-lifetime.js";
import { avatar, playerAt, seatElement, sideOf } from "../../web/table/seats.js";
import { trackerContent } from "./card-tracker.js";
import { chip, deck } from "./cards.js";
import { offerText } from "./event-text.js";
import { groupElement } from "./groups.js";
import { prefs, showsHelps } from "./prefs.js";
import { drawTakes, drawTurnButton, setUpTray } from "./tray.js";

/** @typedef {import("./types.js").State} State */

/** Ways to lay the mat out, roomiest first. `mat.css` says what each word does. */
const LAYOUTS = [
  "round long",
  "round long tucked",
  "round short",
  "round short tucked",
  "round",
  "round tucked",
  "round wide tucked",
  "round wide tucked stacked",
  "corners tucked",
  "corners tucked stacked",
  "rows bare tucked stacked",
  "corners bare tucked stacked",
  "rows bare tucked stacked low",
  "rows bare tucked stacked low narrow",
];
/** The most that a door has room for. The tracker has them all. */
const DEAD_SHOWN = 3;

/** @type {State | undefined} */
let shown;

/** Adds the stock, the doors and the tray to the table. */
export function setUp() {
  shown = undefined;
  const laid = el("div", { id: "laid" });
  find("#seats").before(laid);
  laid.append(find("#seats"));
  fill(find("#centre"), button(".stock", { id: "open-tracker" }, openTracker), el("div.doors"));
  find("#open-log").remove();
  setUpTray();
  watchSize(find("#mat"), fit);
}

/** Opens the card tracker's dialog. */
export function openTracker() {
  const box = createDialog("tracker", say("tracker"));
  drawTracker();
  box.showModal();
}

function drawTracker() {
  for (const body of findAll("#tracker .body")) fill(body, shown && trackerContent(shown, showsHelps(shown)));
}

/**
 * Redraws the stock, the doors, the laid groups and the takes, and fits them to the mat.
 * @param {State} state
 * @param {(cards: string[]) => void} select
 * @param {() => void} [endPause]
 */
export function drawCentre(state, select, endPause) {
  shown = state;
  const { stock, offer, dead, laid } = state.scene;
  const naming = [state.deal, state.seat, prefs.vietnameseNames, prefs.chot];
  find(".stock").setAttribute("aria-label", `${stock} ${say("stock")}. ${say("tracker")}`);
  fill(find(".stock"), el("strong", {}, String(stock)), " ", el("span", {}, say("stock")));
  fillIfChanged(find(".doors"), [naming, offer, dead, state.names, state.faces], () =>
    laid.map((_, seat) => door(state, seat)),
  );
  for (const [seat, groups] of laid.entries()) {
    if (!seatElement(seat).nextElementSibling)
      seatElement(seat).after(el("div.laid", { "data-laid": seat, role: "group" }));
    const place = find(`[data-laid="${seat}"]`);
    place.setAttribute("aria-label", say("tracker.laid", playerAt(state, seat)));
    fillIfChanged(place, [naming, groups], () => groups.map(laidGroup));
  }
  drawTakes(state, naming, select);
  drawTurnButton(state, endPause);
  drawTracker();
  fit();
}

/** @param {import("./groups.js").Group} laid */
function laidGroup({ cards }) {
  const made = groupElement(cards);
  for (const [at, tile] of findAll(".tile", made).entries()) tile.dataset.card = cards.split(" ")[at];
  return made;
}

/**
 * Draws the door in front of a seat, with its latest dead cards and any card on offer there.
 * @param {State} state
 * @param {number} seat
 */
function door(state, seat) {
  const { offer } = state.scene;
  const dead = state.events.filter((it) => it.event === "dead" && it.door === seat).slice(-DEAD_SHOWN);
  const lying = (/** @type {{cards: string}} */ { cards }) =>
    el("span.dead", { role: "img", "aria-label": `${say("event.dead")}: ${deck.name(cards)}` }, chip(cards));
  return el(
    `div.door.${sideOf(state, seat)}`,
    { "data-door": seat },
    dead.map(lying),
    offer?.near === seat &&
      el(
        "div",
        { id: "offer", role: "img", "aria-label": offerText(state, offer), "data-card": offer.card },
        deck.face(offer.card),
        avatar(state, offer.seat),
      ),
  );
}

/** Picks the roomiest layout that fits. Within a deal it only tightens, so that the mat doesn't keep changing. */
function fit() {
  const [mat, ring] = [find("#mat"), find("#ring")];
  const { lang, className } = document.documentElement;
  const circumstances = [
    shown?.deal,
    innerWidth,
    innerHeight,
    lang,
    className,
    find("#hand").offsetHeight,
    shown && showsHelps(shown),
  ].join();
  const first = ring.dataset.fitted === circumstances ? LAYOUTS.indexOf(ring.className) : 0;
  ring.dataset.fitted = circumstances;
  const fits = LAYOUTS.slice(first).some((layout) => {
    ring.className = layout;
    return ring.offsetWidth <= mat.clientWidth && ring.offsetHeight <= mat.clientHeight;
  });
  mat.classList.toggle("overfull", !fits);
}
