// The types of the values that the server, the table screen and each game's code pass between them.

/**
 * @typedef {import("../shared/protocol.js").GameEvent} GameEvent
 * @typedef {import("../shared/protocol.js").Reply} Reply
 * @typedef {(message: import("../shared/protocol.js").Message) => void} Send
 */

/**
 * The server's `state` message, with `events` grown to the whole deal so far. In the app, one that is `remembered`
 * is only a copy of the last that was shown, drawn while Python starts.
 * @template [Scene=any]
 * @typedef {Omit<import("../shared/protocol.js").DealState, "scene"> & {scene: Scene & {hand: string, legal: string[]}, remembered?: boolean}} State
 */

/**
 * What pressing a button would do. It is one of:
 * - `move`: sends that move. First `check` asks about a doubtful move, unless Hint chose it, or `complete` asks for
 *   something that the move needs. Each resolves to the move, or to null if the player cancels. The moves in
 *   `followedBy` are then sent one by one, for as long as each is legal.
 * - `reason`: nothing, and this says why.
 * - `act`: something on the page alone.
 * - `send`: sends a message of that type.
 * @typedef {() => Promise<string | null>} AskForMove
 * @typedef {{move: string, check?: AskForMove, complete?: AskForMove, followedBy?: string[]} | {reason: string} | {act: () => void} | {send: "wait" | "skip"}} ButtonAction
 */

/**
 * The hand in the order shown. A firm tie marks a whole group, and a loose one marks cards that are nearly a group.
 * @typedef {{cards: string[], tie?: "firm" | "loose"}[]} CardGroups
 */

/**
 * What the table screen uses of a hand. `hand.js` documents each member.
 * @typedef {Pick<import("./hand.js").Hand, "oneAtATime" | "selected" | "select" | "boxes" | "clear" | "dealFrom" | "focus" | "focusRow" | "shift" | "toggleFocused">
 *   & {draw: (groups: CardGroups, marked: string[], state: State) => void}} HandView
 */

/**
 * @typedef {object} MovePrompt What the status line says, and what each button does, for the cards now lifted.
 * @property {string} [title]
 * @property {string} [text]
 * @property {"go" | "stop"} [tone]
 * @property {Record<string, ButtonAction>} moves by button; a button that is left out is hidden
 * @property {string} main the button that Enter presses
 * @property {string} [advised] a button to point out
 */

/**
 * @typedef {object} SeatStatus What the mat and the result show of one seat.
 * @property {number} count cards in hand
 * @property {boolean} [few] whether that is few enough to warn of
 * @property {boolean} [active] whether the table is waiting for this seat
 * @property {"resting" | "placed" | "penalised"} [mark]
 * @property {string} [label] the mark in words
 * @property {number} [order] sorts the result's rows; the default is the seat's number
 */

/**
 * @typedef {object} EventText An event in words, for the log and the screen reader.
 * @property {string} text
 * @property {string} [cards]
 * @property {"heading" | "quiet" | "loud"} [tone]
 */

/**
 * @typedef {object} Deck How a game's cards are drawn and named.
 * @property {string[]} files the style sheets and phrases that it needs, as paths under /web
 * @property {(card: string) => HTMLElement} face
 * @property {(card: string) => string} name
 * @property {(cards: string) => string} [brief] names several cards in few words
 * @property {(cards: string) => HTMLElement} row draws small cards, for a sentence or a list
 */

export {};
