// Draws the tray between the mat and the hand: the player's rubbish, lệnh and waits, and the ways to take the offered
// card.

import { createDialog } from "../../web/shared/dialog.js";
import { button, el, fill, fillIfChanged, find, findAll, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { watchSize } from "../../web/shared/screen-lifetime.js";
import { cardNames, chip, deck } from "./cards.js";
import { groupElement, groupName } from "./groups.js";
import { chosenTake } from "./move-prompt.js";
import { showsHelps } from "./prefs.js";
import { isTraditional } from "./variants.js";

/** @typedef {import("./types.js").State} State */

const METER_TOP = 25;
const MARKS = [15, 21];
/** Ways to draw the takes, roomiest first. */
const TAKES = ["takes", "takes tucked", "takes tucked stacked", "takes tucked stacked tight"];

/** Adds the empty tray to the table. */
export function setUpTray() {
  const helps = button("", { id: "helps", "aria-haspopup": "dialog" }, explainHelps);
  const tray = el("div", { id: "tray" }, helps, find("#learn"), el("div.takes"), el("div.turning"));
  find("#controls").before(tray);
  watchSize(find("#mat"), fit);
}

/** Opens the dialog that says what the tray's figures and marks mean. */
function explainHelps() {
  const box = createDialog("about-helps", say("helps"));
  const about = (/** @type {string} */ name, /** @type {string} */ key) =>
    el("p", {}, el("strong", {}, `${name}: `), say(key));
  fill(
    find(".body", box),
    about(say("rubbish"), "helps.rubbish"),
    about(say("lenh.title"), "helps.lenh"),
    about(MARKS.join(" · "), "helps.marks"),
    about(say("waits"), "helps.waits"),
  );
  box.showModal();
}

/**
 * Draws the button that brings on the player's own card from the stock. It stands apart from the moves' buttons, so
 * that a tap which comes just too late makes no move.
 * @param {State} state
 * @param {() => void} [endPause]
 */
export function drawTurnButton({ scene, due, rules, deal, turn, mode }, endPause) {
  const wanted = scene.at_stock_next && !due && mode !== "guided" && endPause;
  const words = say(isTraditional(rules) ? "turn_card" : "draw_card");
  fillIfChanged(
    find(".turning"),
    [Boolean(wanted), deal, turn],
    () => wanted && button(".button", { id: "turn-card" }, wanted, el("i"), words),
  );
}

/**
 * Draws a button for each legal way to take the offered card.
 * @param {State} state
 * @param {unknown} naming what else their look depends on
 * @param {(cards: string[]) => void} select
 */
export function drawTakes({ scene, turn }, naming, select) {
  const open = scene.takes.filter(({ refusal }) => !refusal);
  fillIfChanged(find(".takes"), [naming, open, turn], () =>
    open.map((take) => takeButton(take, scene.lenh !== null, select)),
  );
}

/**
 * @param {import("./scene.js").TakeOption} take
 * @param {boolean} counted
 * @param {(cards: string[]) => void} select
 */
function takeButton(take, counted, select) {
  const worth = counted && say("lenh", { count: take.lenh });
  const label = [`${groupName(take)}: ${cardNames(take.cards)}`, worth].filter(Boolean).join(", ");
  const press = () => select(made.ariaPressed === "true" ? [] : split(take.from_hand));
  const made = button(
    ".take",
    { "data-take": take.from_hand, "aria-label": label },
    press,
    groupElement(take.cards),
    worth && el("span.worth", {}, worth),
  );
  return made;
}

/**
 * Marks the take that the lifted cards make, and draws the rubbish, lệnh and waits.
 * @param {State} state
 * @param {string[]} selected
 */
export function drawSelection(state, selected) {
  const { rubbish, lenh, minimum, unseen, discards } = state.scene;
  const chosen = chosenTake(state, selected)?.from_hand;
  for (const take of findAll(".take")) take.setAttribute("aria-pressed", String(take.dataset.take === chosen));
  const waits = split((selected.length === 1 && discards[selected[0]]?.waits) || state.scene.waits);
  waits.sort((a, b) => unseen[b] - unseen[a]);
  const wait = (/** @type {string} */ card) => el("span.wait", {}, chip(card), el("b", {}, String(unseen[card])));
  const spoken = waits.map((card) => `${deck.name(card)} (${say("tracker.unseen", { count: unseen[card] })})`);
  const figure = (/** @type {string} */ key, /** @type {number} */ value) =>
    el("span.figure", {}, `${say(key)} `, el("strong", {}, String(value)));
  find("#helps").hidden = !showsHelps(state);
  fill(
    find("#helps"),
    el("span.figures", {}, figure("rubbish", rubbish), lenh !== null && figure("lenh.title", lenh)),
    lenh !== null && meter(lenh, minimum),
    waits.length > 0 &&
      el(
        "span.waits",
        { role: "img", "aria-label": `${say("waits")}: ${spoken.join(", ")}`, title: spoken.join(", ") },
        el("span.title", {}, say("waits")),
        waits.map(wait),
        el("b.more", { hidden: true }),
      ),
  );
  fit();
}

/**
 * Draws the lệnh on a scale, with a notch at each total that matters.
 * @param {number} lenh
 * @param {number} minimum
 */
function meter(lenh, minimum) {
  const top = Math.max(METER_TOP, minimum + 2);
  const marks = [...new Set([...MARKS, minimum])].filter(Boolean);
  const notch = (/** @type {number} */ mark) =>
    el(`i.${mark === minimum ? "least" : ""}`, { "--at": mark / top, "data-mark": mark });
  return el(
    "span.track",
    { "--at": Math.min(1, lenh / top), "aria-hidden": "true" },
    el("b", { "--at": MARKS[0] / top }, say("helps.good")),
    marks.map(notch),
  );
}

/**
 * Fits the tray to its room. Nothing shrinks: what has no room is hidden, the least useful first, and the takes always
 * stay.
 */
function fit() {
  const [tray, takes, waits] = [find("#tray"), find(".takes"), findAll(".wait")];
  const fits = () => tray.scrollWidth <= tray.clientWidth && tray.scrollHeight <= tray.clientHeight;
  const extras = [...findAll(".track, #tray #learn"), ...waits.slice(2).reverse()];
  const hideable = [...extras, ...(waits.length ? findAll(".figures") : []), ...waits.slice(1, 2), find("#helps")];
  for (const part of hideable) part.classList.remove("no-room");
  for (const more of findAll(".more", tray)) more.hidden = true;
  const looks = TAKES.map((look) => () => takes.setAttribute("class", look));
  const hidingSteps = hideable.map((part) => () => {
    part.classList.add("no-room");
    const left = findAll(".wait.no-room").length;
    for (const more of findAll(".more", tray)) Object.assign(more, { hidden: !left, textContent: `+${left}` });
  });
  // The takes are squeezed only once the extras have gone, and give up their spacing last of all.
  const [first, last] = [hidingSteps.slice(0, extras.length), hidingSteps.slice(extras.length)];
  const steps = [looks[0], ...first, ...looks.slice(1, -1), ...last, ...looks.slice(-1)];
  for (const tighten of steps) {
    tighten();
    if (fits()) return;
  }
}
