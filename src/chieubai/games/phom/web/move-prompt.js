// Works out Phỏm's status line and buttons. The server lists each move that the cards suggest, and why any is refused.

import { confirmMove, createDialog } from "../../web/shared/dialog.js";
import { el, find, split } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { playerAt } from "../../web/table/seats.js";
import { deck } from "./cards.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {State["scene"]} Scene */
/** @typedef {import("../../web/table/types.js").MovePrompt} MovePrompt */
/** @typedef {import("../../web/table/types.js").ButtonAction} ButtonAction */

const verbOf = (/** @type {string} */ move) => split(move)[0];

/**
 * Returns the cards that a move takes from the hand.
 * @param {string} move
 */
export function cardsOf(move) {
  return split(move.split(" to ")[0]).slice(1);
}

/**
 * Says what the player must do, and what each button would do with the lifted cards.
 * @param {State} state
 * @param {string[]} selected
 * @param {string} [hinted]
 * @returns {MovePrompt}
 */
export function movePrompt(state, selected, hinted) {
  const { legal, turn, offered } = state.scene;
  if (!legal.length) {
    const reason = say(state.over ? "refused.deal_over" : "refused.not_your_turn");
    const title = turn === null ? say("event.ended") : say("waiting_for", playerAt(state, turn));
    return { title, moves: { take: { reason }, draw: { reason } }, main: "draw" };
  }
  return offered ? drawPrompt(state.scene) : discardPrompt(state, inHandOrder(state.scene, selected), hinted);
}

/**
 * Returns the cards that are the reason why the lifted ones can't be played.
 * @param {State} state
 * @param {string[]} selected
 */
export function cardsInTheWay({ scene }, selected) {
  const cards = inHandOrder(scene, selected);
  const isSendable = scene.legal.some((move) => move.startsWith(`send ${cards} `));
  const refusal = scene.refusals[`${selected.length > 1 ? "lay" : "discard"} ${cards}`];
  return isSendable ? [] : split(String(refusal?.details.cards ?? ""));
}

/**
 * @param {Scene} scene
 * @param {string[]} selected
 */
function inHandOrder({ hand }, selected) {
  return split(hand)
    .filter((card) => selected.includes(card))
    .join(" ");
}

/**
 * Returns the action for a move: the move if it is legal, or else the referee's reason, or else the one given.
 * @param {Scene} scene
 * @param {string} move
 * @param {string} otherwise the key of a phrase
 * @returns {ButtonAction}
 */
function actionFor({ legal, refusals }, move, otherwise) {
  if (legal.includes(move)) return { move };
  if (!refusals[move]) return { reason: say(otherwise) };
  const [cards, card] = ["cards", "card"].map((name) => deck.brief(String(refusals[move].details[name] ?? "")));
  return { reason: say(`why.${refusals[move].code}`, { cards, card }) };
}

/**
 * @param {Scene} scene
 * @returns {MovePrompt}
 */
function drawPrompt(scene) {
  const [take, card] = [actionFor(scene, "take", "refused.other"), deck.brief(scene.offered)];
  const offer = scene.risks_den ? "prompt.take_risky_chot" : scene.chot ? "prompt.take_chot" : "prompt.take";
  const key = "move" in take ? offer : "prompt.draw";
  return {
    title: say("your_turn"),
    text: say(key, { card, count: scene.price }),
    tone: "go",
    moves: { take, draw: { move: "draw" } },
    main: "move" in take ? "take" : "draw",
  };
}

/**
 * @param {State} state
 * @param {string} cards the lifted ones
 * @param {string} [hinted]
 * @returns {MovePrompt}
 */
function discardPrompt(state, cards, hinted) {
  const { scene } = state;
  const count = split(cards).length;
  /** @type {Record<string, ButtonAction>} */
  const moves = { ...(scene.laying && layingActions(scene, cards, hinted)), discard: discardAction(scene, cards) };
  if (scene.out) moves.out = { move: "out" };
  if (!count) return { ...situation(scene), tone: "go", moves };
  const usual = count > 1 ? "lay" : moves.send && "move" in moves.send ? "send" : "discard";
  const main = hinted && verbOf(hinted) in moves ? verbOf(hinted) : usual in moves ? usual : "discard";
  const [action, title] = [moves[main], deck.brief(cards)];
  if ("reason" in action) {
    // Point to the button that gets the player out of it.
    const advised = count === 1 ? (scene.best_way.length ? verbOf(scene.best_way[0]) : scene.out && "out") : null;
    return {
      title: count > 3 ? "" : title,
      text: action.reason,
      tone: "stop",
      moves,
      main,
      advised: advised ?? undefined,
    };
  }
  return {
    title,
    text: main === "discard" ? discardText(state, cards) : say(`prompt.can_${main}`),
    tone: "go",
    moves,
    main,
  };
}

/**
 * Says what to do next, when no card is lifted, and with which button.
 * @param {Scene} scene
 */
function situation({ best_way, out, laying, seats, turn, chot }) {
  if (best_way.length) {
    const main = verbOf(best_way[0]);
    return { title: say("prompt.laying"), text: say(`prompt.best_${main}`), main };
  }
  if (out) return { title: say(`prompt.${out}`), text: say("prompt.go_out"), main: "out", advised: "out" };
  const hasNoMeld = laying && !seats[turn ?? 0].melds.length;
  const text = say(hasNoMeld ? "prompt.no_meld" : chot ? "prompt.discard_chot" : "prompt.discard");
  return { title: say("your_turn"), text, main: "discard" };
}

/**
 * Says what a legal discard risks or spoils.
 * @param {State} state
 * @param {string} card
 */
function discardText(state, card) {
  const { melds, third_take, chot, price, out, seats } = state.scene;
  const next = playerAt(state, (state.seat + 1) % seats.length);
  if (out) return say("prompt.could_go_out");
  if (melds.some((meld) => meld.includes(card))) return say("prompt.from_meld");
  if (third_take) return say("prompt.third", next);
  return chot ? say("prompt.chot", { ...next, count: price }) : say("prompt.can_discard");
}

/**
 * @param {Scene} scene
 * @param {string} cards
 * @returns {ButtonAction}
 */
function discardAction(scene, cards) {
  const action = actionFor(scene, `discard ${cards}`, cards ? "why.one_card" : "why.no_cards");
  if (!("move" in action) || !scene.out) return action;
  const question = { title: say("decline.ask"), text: say("decline.text"), yes: say("decline.yes") };
  const check = () => confirmMove(action.move, { ...question, unwise: true });
  return { ...action, check };
}

/**
 * Returns Lay and Send, where there is anything to lay or to send. With no card lifted, each goes the best way.
 * @param {Scene} scene
 * @param {string} cards
 * @param {string} [hinted]
 * @returns {Record<string, ButtonAction>}
 */
function layingActions(scene, cards, hinted) {
  const [first = "", ...followedBy] = scene.best_way;
  const suggested = [...scene.legal, ...Object.keys(scene.refusals)];
  const maySend = suggested.some((move) => verbOf(move) === "send" && scene.refusals[move]?.code !== "no_sending");
  /** @type {Record<string, ButtonAction>} */
  const actions = {};
  if (scene.legal.some((move) => verbOf(move) === "lay")) {
    // One card is no meld. It is more likely a discard that was refused, so Lay does what must be done first.
    const wantsBest = split(cards).length <= 1 && verbOf(first) === "lay";
    actions.lay = wantsBest ? { move: first, followedBy } : actionFor(scene, `lay ${cards}`, "why.not_a_meld");
  }
  if (maySend)
    actions.send = !cards && verbOf(first) === "send" ? { move: first, followedBy } : sendAction(scene, cards, hinted);
  return actions;
}

/**
 * @param {Scene} scene
 * @param {string} cards
 * @param {string} [hinted]
 * @returns {ButtonAction}
 */
function sendAction(scene, cards, hinted) {
  const isOfThisCard = (/** @type {string} */ move) => move.startsWith(`send ${cards} to`);
  const [sends, refused = ""] = [scene.legal.filter(isOfThisCard), Object.keys(scene.refusals).find(isOfThisCard)];
  if (!sends.length) return actionFor(scene, refused, split(cards).length === 1 ? "why.fits_no_meld" : "why.send_one");
  if (hinted && sends.includes(hinted)) return { move: hinted };
  return { move: sends[0], check: sends.length > 1 ? () => askWhichMeld(scene, sends) : undefined };
}

/**
 * Asks which of several melds a card should be sent to.
 * @param {Scene} scene
 * @param {string[]} sends
 * @returns {Promise<string | null>}
 */
function askWhichMeld({ seats }, sends) {
  const melds = seats.flatMap((seat) => seat.melds);
  const choice = (/** @type {string} */ move) => {
    const meld = melds.find((cards) => cards.startsWith(move.slice(-2))) ?? "";
    return el("button.button", { type: "submit", value: move, form: "which-meld-form" }, deck.row(meld));
  };
  const box = createDialog("which-meld", say("send.which"), [el("button.button", { type: "submit" }, say("cancel"))]);
  find(".body", box).append(...sends.map(choice));
  box.classList.add("about-a-move");
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue || null)));
}
