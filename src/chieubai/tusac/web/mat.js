// What lies on the mat: laid groups, the stock, the offered card and the helps. And how each event looks there.

import { el, fill, find, findAll, split } from "../../web/shared/dom.js";
import { language, say } from "../../web/shared/words.js";
import { sheet } from "../../web/table/dialogs.js";
import { arrive, celebrate, flash, moment, shake, stream } from "../../web/table/motion.js";
import { seatElement, sideOf, who } from "../../web/table/seats.js";
import { sound } from "../../web/table/sound.js";
import { chip, deck, groupName, names } from "./cards.js";
import { chosenTake } from "./judge.js";
import { prefs } from "./prefs.js";
import { tracker } from "./sheets.js";
import { outbid, tell } from "./words.js";

/** @typedef {import("./judge.js").State} State */

const METER_TOP = 25;
const MARKS = [15, 21];

const parts = {
  stock: el("div.stock", { role: "img" }),
  offered: el("div.offered"),
  takes: el("div.takes"),
  dead: el("div.dead"),
  laid: el("div", { id: "laid" }),
  helps: el("div", { id: "helps" }),
  seen: el("button.corner", { type: "button", id: "open-tracker" }),
  learn: el("a.corner", { id: "learn", href: "/tusac/learn" }),
};
/** @type {State} */
let shown;

function setUp() {
  fill(find("#centre"), el("div.middle", {}, parts.stock, parts.offered, parts.takes), parts.dead);
  find("#centre").after(parts.laid, parts.helps, parts.learn, parts.seen);
  parts.seen.addEventListener("click", () => {
    const box = sheet("tracker", say("tracker"));
    find(".body", box).tabIndex = 0;
    drawTracker();
    box.showModal();
  });
}

function drawTracker() {
  for (const body of findAll("#tracker .body")) fill(body, tracker(shown, prefs.helps));
}

/**
 * Redraws a part only when what it shows has changed, so that motion and focus last.
 * @param {HTMLElement} part
 * @param {unknown} facts
 * @param {() => Parameters<typeof fill>[1]} content
 */
function keep(part, facts, content) {
  const showing = JSON.stringify([shown.deal, language, prefs.vietnameseNames, facts]);
  if (part.dataset.showing !== showing) fill(part, content());
  part.dataset.showing = showing;
}

/** @type {import("../../web/table/types.js").Game["drawCentre"]} */
export function drawCentre(state, select) {
  if (!parts.stock.isConnected) setUp();
  shown = state;
  const { stock, offer, takes, dead, laid, lenh } = shown.scene;
  parts.seen.textContent = say("tracker");
  parts.learn.textContent = say("learn.link");
  parts.stock.setAttribute("aria-label", say("stock.left", { count: stock }));
  fill(parts.stock, el("strong", {}, String(stock)), el("span", {}, say("stock")));
  keep(parts.offered, offer && [offer.card, offer.seat, dead], () => offer && offered(offer.card));
  const open = takes.filter(({ refusal }) => !refusal);
  keep(parts.takes, [open, state.turn], () => open.map((take) => takeButton(take, lenh !== null, select)));
  parts.takes.style.setProperty("--cards", String(open.flatMap(({ cards }) => split(cards)).length));
  keep(parts.dead, dead, () => dead && deck.row(dead));
  keep(parts.laid, [laid, state.seat], () => laid.map((groups, seat) => laidGroups(shown, groups, seat)));
  drawTracker();
}

/** @param {string} card */
function offered(card) {
  return el("div", { role: "img", "aria-label": say("prompt.offer", { card: deck.name(card) }) }, deck.face(card));
}

/**
 * @param {import("./scene.js").Take} take
 * @param {boolean} counted
 * @param {(cards: string[]) => void} select
 */
function takeButton(take, counted, select) {
  const worth = counted ? say("lenh", { count: take.lenh }) : groupName(take);
  const label = `${groupName(take)}: ${names(take.cards)}${counted ? `, ${worth}` : ""}`;
  const button = el("button.take", { type: "button", "data-take": take.from_hand });
  fill(button, el("span.unseen", {}, label), el("span.tiles.cards", {}, split(take.cards).map(chip)));
  button.append(el("span.worth", { "aria-hidden": "true" }, worth));
  button.addEventListener("click", () => select(button.ariaPressed === "true" ? [] : split(take.from_hand)));
  return button;
}

/**
 * @param {State} state
 * @param {import("./cards.js").Group[]} groups
 * @param {number} seat
 */
function laidGroups(state, groups, seat) {
  const count = groups.flatMap(({ cards }) => split(cards)).length;
  const label = groups.length > 0 && { role: "group", "aria-label": say("tracker.laid", who(state, seat)) };
  return el(
    `div.laid.${sideOf(state, seat)}.${count > 10 ? "crowded" : ""}`,
    { "data-laid": seat, "--cards": count, "--groups": groups.length, ...label },
    groups.map(({ cards }) => deck.row(cards)),
  );
}

/** @type {NonNullable<import("../../web/table/types.js").Game["drawSelection"]>} */
export function drawSelection(state, selected) {
  const { rubbish, lenh, minimum, unseen, discards } = shown.scene;
  const chosen = chosenTake(state, selected)?.from_hand;
  for (const button of findAll(".take", parts.takes))
    button.setAttribute("aria-pressed", String(button.dataset.take === chosen));
  const waits = split((selected.length === 1 && discards[selected[0]]?.waits) || shown.scene.waits);
  const wait = (/** @type {string} */ card) => el("span.wait", {}, chip(card), el("b", {}, String(unseen[card])));
  const spoken = waits.map((card) => `${deck.name(card)} (${say("tracker.unseen", { count: unseen[card] })})`);
  parts.helps.hidden = !prefs.helps;
  fill(
    parts.helps,
    el("span.rubbish", {}, `${say("rubbish")} `, el("strong", {}, String(rubbish))),
    lenh !== null && meter(lenh, minimum),
    waits.length > 0 &&
      el(
        `span.waits.${waits.length > 3 ? "crowded" : ""}`,
        { role: "img", "aria-label": `${say("waits")}: ${spoken.join(", ")}`, "--cards": waits.length },
        el("span.title", {}, say("waits")),
        waits.map(wait),
      ),
  );
}

/**
 * @param {number} lenh
 * @param {number} minimum
 */
function meter(lenh, minimum) {
  const top = Math.max(METER_TOP, minimum + 2);
  const marks = [...new Set([...MARKS, minimum])].filter(Boolean);
  const notch = (/** @type {number} */ mark) =>
    el(`i.${mark === minimum ? "least" : ""}`, { "--at": mark / top, "data-mark": mark });
  return el(
    "span.meter",
    {},
    el("span", {}, `${say("lenh.title")} `, el("strong", {}, String(lenh))),
    el("span.track", { "--at": Math.min(1, lenh / top), "aria-hidden": "true" }, marks.map(notch)),
  );
}

/** @type {import("../../web/table/types.js").Game["show"]} */
export function show(state, event, from) {
  const mine = event.seat === state.seat;
  const face = parts.offered.querySelector(".card");
  switch (event.event) {
    case "discarded": {
      const start = (mine && from.get(event.cards)) || seatElement(event.seat).getBoundingClientRect();
      if (face) arrive(face, start, { scale: mine ? 1 : 0.5, appear: !mine });
      return sound("card");
    }
    case "turned":
      if (face) arrive(face, parts.stock.getBoundingClientRect(), { appear: true });
      flash(el("span.bubble", {}, say("mark.turns")), seatElement(event.seat), 800);
      return sound("card");
    case "drew":
      if (!mine) stream("backs", parts.stock, seatElement(event.seat), 1);
      for (const card of findAll("#hand .marked .card")) arrive(card, parts.stock.getBoundingClientRect());
      return sound("lift");
    case "took":
      return showTake(state, event);
    case "outbid":
      return moment(outbid(state, event), "note");
    case "quan":
      moment(tell(state, event).text);
      return sound("placed");
    case "went_out":
      moment(tell(state, event).text, event.stands ? "loud" : "cold");
      if (mine && event.stands) celebrate();
      return sound(!event.stands ? "chill" : event.doubled ? "firecrackers" : mine ? "win" : "placed");
  }
}

/**
 * @param {State} state
 * @param {import("../../web/table/types.js").GameEvent} event
 */
function showTake(state, { seat, kind }) {
  for (const group of findAll(`[data-laid="${seat}"] .cards:last-child`)) {
    arrive(group, parts.offered.getBoundingClientRect(), { scale: 1.8, duration: 450 });
  }
  flash(el("span.bubble", {}, say("mark.takes")), seatElement(seat), 900);
  if (kind !== "khui") return sound("card");
  moment(say("moment.khui", who(state, seat)), "loud");
  shake(find("#mat"), 260);
  sound("gong");
}
