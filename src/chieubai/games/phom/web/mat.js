// Draws Phỏm's mat: the pile, the taken cards and the melds before each seat, and the stock with its warnings.

import { CardTracker } from "../../web/cards/card-tracker.js";
import { el, fill, fillIfChanged, find, findAll, split } from "../../web/shared/dom.js";
import { language, say } from "../../web/shared/i18n.js";
import { playerAt, seatElement } from "../../web/table/seats.js";
import { deck } from "./cards.js";
import { cardsInTheWay } from "./move-prompt.js";

/** @typedef {import("./types.js").State} State */

export const tracker = new CardTracker(deck, "KQJT98765432A", (/** @type {State} */ { scene }) =>
  scene.seats.flatMap(({ pile, taken, melds }) => [pile, taken, ...melds].flatMap(split)),
);

/** Adds the stock and its warnings to the mat. A tap on the stock draws, and one on the offered card takes it. */
export function setUp() {
  tracker.clear();
  fill(find("#centre"), el("div", { id: "stock", role: "img" }), el("div", { id: "warnings" }));
  find("#mat").addEventListener("click", ({ target }) => {
    const tapped = /** @type {Element} */ (target).closest("#stock, .offered");
    const button = tapped && find(tapped.id === "stock" ? "#draw" : "#take");
    if (button && !button.hidden) button.click();
  });
}

/**
 * Draws cards side by side, each over the one before.
 * @param {string} kind its class
 * @param {string} cards
 * @param {(card: string) => string} classOf returns a class for a card
 */
export function cardStrip(kind, cards, classOf = () => "") {
  const faces = split(cards).map((card) => el(`span.${classOf(card)}`, { "data-card": card }, deck.face(card)));
  return el(`div.card-strip.${kind}`, {}, faces);
}

/**
 * Draws all that lies on the mat.
 * @param {State} state
 */
export function drawMat(state) {
  const { scene } = state;
  tracker.draw(state);
  find("#ring").dataset.seats = String(scene.seats.length);
  for (const seat of scene.seats.keys()) drawPlace(state, seat);
  const stock = find("#stock");
  stock.setAttribute("aria-label", say("stock", { count: scene.stock }));
  stock.style.setProperty("--depth", String(Math.ceil(scene.stock / 4)));
  stock.classList.toggle("empty", !scene.stock);
  stock.classList.toggle("ready", scene.legal.includes("draw"));
  fill(stock, el("b", {}, String(scene.stock)));
  fill(find("#warnings"), warnings(state));
  if (state.seat < 0) return;
  const points = say("points", { count: scene.points });
  const own = seatElement(state.seat);
  fill(find(".holding", own), el("span.points", {}, points));
  own.setAttribute("aria-label", `${own.getAttribute("aria-label")}, ${points}`);
}

/**
 * Draws one seat's pile, and its melds with any taken cards that it has yet to lay.
 * @param {State} state
 * @param {number} seat
 */
function drawPlace(state, seat) {
  const { pile, taken, melds } = state.scene.seats[seat];
  const place = /** @type {HTMLElement} */ (seatElement(seat).parentElement);
  if (!place.querySelector(".pile")) place.append(el("div.pile", { role: "img" }), el("div.melds", { role: "img" }));
  const offered = split(pile).includes(state.scene.offered) ? state.scene.offered : "";
  const waiting = split(taken).filter((card) => !melds.some((meld) => meld.includes(card)));
  const [pileElement, meldsElement] = [find(".pile", place), find(".melds", place)];
  const [player, names] = [
    playerAt(state, seat),
    (/** @type {string} */ cards) => split(cards).map(deck.name).join(", "),
  ];
  fillIfChanged(pileElement, [pile, offered, language], () =>
    cardStrip("", pile, (card) => (card === offered ? "offered" : "")),
  );
  pileElement.classList.toggle("takeable", Boolean(offered) && state.scene.legal.includes("take"));
  pileElement.setAttribute("aria-label", say("place.pile", { ...player, cards: names(pile) || say("place.nothing") }));
  fillIfChanged(meldsElement, [melds, waiting, language], () =>
    [...melds, ...waiting].map((cards) => cardStrip("meld", cards, (card) => (taken.includes(card) ? "taken" : ""))),
  );
  const [laid, took] = [melds.map(names).join("; "), names(taken)].map((text) => text || say("place.nothing"));
  meldsElement.setAttribute("aria-label", say("place.melds", { ...player, taken: took, melds: laid }));
}

/**
 * Lists what is now at stake: a chốt, a third take, and who would pay for an ù.
 * @param {State} state
 */
function warnings(state) {
  const { chot, price, third_take, liable, turn, offered, seats } = state.scene;
  if (turn === null) return [];
  /** @type {(key: string, seat: number) => HTMLElement} */
  const about = (key, seat) => {
    const player = playerAt(state, seat);
    return el("p", {}, el("span.name", {}, player.name), " ", say(key, player));
  };
  return [
    chot && el("p.chot", {}, say("warn.chot", { count: price })),
    third_take && about("warn.third", offered ? turn : (turn + 1) % seats.length),
    liable !== null && about("warn.liable", liable),
  ];
}

/**
 * Points out the hand's taken cards, and the cards that stand in the way of the lifted ones.
 * @param {State} state
 * @param {string[]} selected
 */
export function drawSelection(state, selected) {
  const [taken, inTheWay] = [state.scene.seats[state.seat]?.taken ?? "", cardsInTheWay(state, selected)];
  for (const button of findAll("#hand button")) {
    const card = button.dataset.card ?? "";
    button.classList.toggle("taken", taken.includes(card));
    button.classList.toggle("in-the-way", inTheWay.includes(card));
    if (taken.includes(card)) button.setAttribute("aria-description", say("card.taken"));
  }
}
