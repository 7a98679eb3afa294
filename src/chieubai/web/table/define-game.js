// Describes what a game gives the table screen, part by part, and supplies a default for all that it may leave out.

import { split } from "../shared/dom.js";
import { say } from "../shared/i18n.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Send} Send */

/**
 * @typedef {object} HandPart How the player's cards are arranged and lifted.
 * @property {(game: Game, changed: () => void, reordered: (cards: string[]) => void) => import("./types.js").HandView} [create]
 *   makes what draws the hand, for a game whose cards aren't lifted to be played
 * @property {() => string} shownMove the move that a review or a puzzle is showing, for such a hand to lay out
 * @property {(state: State, grouped: boolean) => import("./types.js").CardGroups} groups Sort switches `grouped`
 * @property {string} sortPreference the name of the preference that remembers `grouped`
 * @property {(state: State) => string[]} marked the cards to point out
 * @property {(state: State) => boolean} oneAtATime whether only one card can be lifted now
 * @property {(newEvents: GameEvent[]) => boolean} dropsSelection whether these events should lower the lifted cards
 */

/**
 * @typedef {object} MovesPart How lifted cards and buttons become moves.
 * @property {string[]} buttons the move buttons, with `wait` among them if the game's claims are sealed
 * @property {(state: State, selected: string[], hinted?: string) => import("./types.js").MovePrompt} prompt
 *   `hinted` is the move that lifted the cards, if a hint did
 * @property {string} [pass] the move that does nothing, which is also the name of its button
 * @property {(button: string, scene: any) => string} label a button's words; `scene` is undefined where none is known
 * @property {(state: State) => boolean} passesAutomatically whether to pass for the player now
 * @property {(move: string) => string[]} cardsOf the hand's cards that a move uses, for a hint to lift
 * @property {(move: string) => HTMLElement | undefined} draw draws a move that is more than a word and some cards
 * @property {(move: string, scene: any) => string | undefined} groupMade the group made, if it has other cards too
 */

/**
 * @typedef {object} MatPart What is drawn on the mat.
 * @property {(state: State, select: (cards: string[]) => void, endPause?: () => void) => void} draw draws all but the
 *   seats. Someone who plays alone is given `endPause`, which brings on the deal's next step.
 * @property {(state: State, seat: number) => import("./types.js").SeatStatus} seatStatus
 * @property {() => void} setUp adds the game's own elements, once
 * @property {(state: State, selected: string[]) => void} drawSelection redraws what depends on the lifted cards
 * @property {() => void} [openTracker] opens the dialog of cards played and unseen
 * @property {string[]} files phrases, and style sheets besides the `table.css` of the game or of its family
 */

/**
 * @typedef {object} EventsPart How each event is told and shown.
 * @property {(state: State, event: GameEvent) => import("./types.js").EventText} describe
 * @property {(state: State, event: GameEvent, from: Map<string, DOMRect>) => void} animate plays its motion and
 *   sound; `from` says where the hand's cards were before it
 */

/**
 * @typedef {object} ResultPart What the game adds to the result of a deal.
 * @property {(state: State) => HTMLElement | undefined} winningHand goes at the top
 * @property {(state: State) => HTMLElement | undefined} workings says how the payments were reached
 */

/**
 * @typedef {object} SettingsPart The game's own choices.
 * @property {string[]} preferences the names of its checkboxes in the menu
 * @property {(rules: string) => string} [variantOf] which of the home page's variants these rules belong to
 */

/**
 * @typedef {object} Mode How a table differs from the player's own: a review, a puzzle, a shared table and so on.
 *   A `ModeScript` sets this, and a game never does.
 * @property {string} [path] of the table's WebSocket under /ws, if that isn't the game's name
 * @property {(receive: (reply: import("./types.js").Reply) => void) => {send: Send}} [source] replaces the server
 * @property {(book: import("../shared/rulebook.js").Rulebook, send: Send, redraw: () => void) => import("../multiplayer/shared-table.js").SharedTableClient} [multiplayer]
 *   makes the part that deals with other people
 * @property {(receive: (reply: import("./types.js").Reply) => void, lost: import("../shared/backend.js").OnLost) => import("../shared/backend.js").TableTransport} [connect]
 *   reaches the table in place of a WebSocket
 * @property {boolean} [noCoach] whether the result goes without the coach's note, since there is no coach at hand
 * @property {(send: Send, state: State) => boolean} [onFirstState] returns true if it has asked for another deal,
 *   to be shown instead
 * @property {(send: Send, state: State) => boolean} [isWrongDeal] is asked until one is shown. If it returns true, it
 *   has asked for the right one.
 * @property {(state: State) => string} [greeting] a note to show over the first deal
 * @property {boolean} [fixedRules]
 * @property {boolean} [noCoins]
 * @property {boolean} [oneDeal] whether no other deal follows
 * @property {(state: State) => HTMLElement | undefined} [resultNote]
 * @property {(review: HTMLElement | false) => (HTMLElement | false)[]} [resultButtons] in place of Review
 * @property {() => {again: string, onward: HTMLElement}} [afterResult] in place of Next deal
 */

/**
 * @typedef {{hand: HandPart, moves: MovesPart, mat: MatPart, events: EventsPart, result: ResultPart,
 *   settings: SettingsPart, mode: Mode}} Parts
 * @typedef {{name: string, deck: import("./types.js").Deck} & Parts} Game All that the table screen knows of a game.
 * @typedef {{[Name in keyof Parts]?: Partial<Parts[Name]>}} PartChanges
 */

/**
 * @typedef {object} ModeScript What the script of a mode exports.
 * @property {(game: string) => string[]} files its phrases and style sheets
 * @property {(game: Game) => Game | null | Promise<Game | null>} adapt returns the game as this mode plays it, or
 *   null to leave the table empty; it is called once the table's elements exist
 */

/**
 * @typedef {Pick<Game, "name" | "deck"> & Omit<PartChanges, "mode"> & {moves: Pick<MovesPart, "buttons" | "prompt">,
 *   mat: Pick<MatPart, "draw" | "seatStatus">, events: Pick<EventsPart, "describe">}} Declaration
 */

/**
 * Completes a game's declaration with the defaults. `tests/highcard/web/table.js` is the smallest example.
 * @param {Declaration} declaration
 * @returns {Game}
 */
export function defineGame({ name, deck, hand, moves, mat, events, result, settings }) {
  const nothing = () => undefined;
  return {
    name,
    deck,
    hand: {
      groups: ({ scene }) => [{ cards: split(scene.hand) }],
      sortPreference: `${name}Grouped`,
      shownMove: () => "",
      marked: () => [],
      oneAtATime: () => false,
      dropsSelection: () => false,
      ...hand,
    },
    moves: {
      label: (button) => say(`button.${button}`),
      passesAutomatically: () => false,
      cardsOf: (move) => (move === moves.pass ? [] : split(move)),
      draw: nothing,
      groupMade: nothing,
      ...moves,
    },
    mat: { setUp: nothing, drawSelection: nothing, files: [], ...mat },
    events: { animate: nothing, ...events },
    result: { winningHand: nothing, workings: nothing, ...result },
    settings: { preferences: [], ...settings },
    mode: {},
  };
}

/**
 * Returns a copy of a game with some members of its parts replaced.
 * @param {Game} game
 * @param {PartChanges} changes
 * @returns {Game}
 */
export function extendGame(game, changes) {
  const parts = Object.entries(changes).map(([name, part]) => [name, { ...Reflect.get(game, name), ...part }]);
  return { ...game, ...Object.fromEntries(parts) };
}
