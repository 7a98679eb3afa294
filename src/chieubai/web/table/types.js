// The shapes that the server, the shared table and each game's own code pass between them.

/**
 * @typedef {import("../shared/protocol.js").GameEvent} GameEvent
 * @typedef {import("../shared/protocol.js").Reply} Reply
 * @typedef {(message: import("../shared/protocol.js").Message) => void} Send
 */

/**
 * The server's `state` message, with `events` grown to the whole deal so far.
 * @template [Scene=any]
 * @typedef {Omit<import("../shared/protocol.js").State, "scene"> & {scene: Scene & {hand: string, legal: string[]}}} State
 */

/**
 * What a button would do.
 * `check` asks before a doubtful move, unless Hint chose it; `complete` asks for something that the move needs.
 * Each gives the move, or null. `act` does something on the page alone, and `send` sends a message of that type.
 * @typedef {() => Promise<string | null>} Question
 * @typedef {{move: string, check?: Question, complete?: Question} | {reason: string} | {act: () => void} | {send: "wait" | "skip"}} Action
 *
 * @typedef {{cards: string[], tie?: "firm" | "loose"}[]} Groups
 */

/**
 * @typedef {object} Verdict What the selection amounts to.
 * @property {string} [title]
 * @property {string} [text]
 * @property {"go" | "stop"} [tone]
 * @property {Record<string, Action>} moves for each move button
 * @property {string} main the button that Enter presses
 * @property {string} [advised] a button to point out
 */

/**
 * @typedef {object} Standing How a seat stands.
 * @property {number} count cards in hand
 * @property {boolean} [few] so few that it matters
 * @property {boolean} active whether the table is waiting for it
 * @property {"resting" | "placed" | "penalised"} [mark]
 * @property {string} [label] the mark in words
 * @property {number} order its row in the result
 */

/**
 * @typedef {object} Line An event in words.
 * @property {string} text
 * @property {string} [cards]
 * @property {"heading" | "quiet" | "loud"} [tone]
 */

/**
 * @typedef {object} Deck How a game's cards look and sound.
 * @property {(card: string) => HTMLElement} face
 * @property {(card: string) => string} name
 * @property {(cards: string) => string} [brief] several cards, in few words
 * @property {(cards: string) => HTMLElement} row small cards, for a sentence or a list
 */

/**
 * @typedef {object} Game All that the shared table knows about a game.
 * @property {string} name
 * @property {string} [path] of its table, if that isn't its name
 * @property {(receive: (reply: Reply) => void) => {send: Send}} [source] in place of the server
 * @property {(send: Send, state: State) => boolean} [arrived] called with the first state;
 * it answers whether it has asked for another deal, to be shown in that one's place
 * @property {boolean} [fixedRules]
 * @property {boolean} [noCoins]
 * @property {boolean} [oneDeal] whether no other follows
 * @property {(state: State) => HTMLElement | undefined} [resultNote]
 * @property {(review: HTMLElement | false) => (HTMLElement | false)[]} [resultButtons] in place of Review
 * @property {string[]} [files] more phrases and style sheets
 * @property {(book: import("../shared/rulebook.js").Rulebook, send: Send, redraw: () => void) => import("../company/party.js").Party} [gather]
 * at a shared table
 * @property {(rules: string) => string} [wayOf] the rule set that stands for their way of play, if home offers several
 * @property {() => void} [setUp] puts its own parts on the mat
 * @property {() => void} [openTracker]
 * @property {Deck} deck
 * @property {string[]} buttons the move buttons, with `wait` among them if its claims are sealed
 * @property {string} [pass] the move that does nothing, and its button
 * @property {(state: State, grouped: boolean) => Groups} sorted the hand, in groups
 * @property {string} sortPref the name under which the choice of sort is remembered
 * @property {string[]} [preferences] its own, in the menu
 * @property {(state: State) => boolean} [passesByItself]
 * @property {(news: GameEvent[]) => boolean} [dropsSelection] whether the lifted cards now have no use
 * @property {(state: State) => boolean} [oneAtATime] whether only one card can be lifted now
 * @property {(state: State) => string[]} marked cards to point out in the hand
 * @property {(state: State, selected: string[]) => Verdict} judge
 * @property {(move: string) => string[]} cardsOf the hand's cards that a hinted move uses
 * @property {(move: string, scene: any) => string | undefined} [groupMade] where that is more than those cards
 * @property {(state: State, seat: number) => Standing} standing
 * @property {(state: State, select: (cards: string[]) => void) => void} drawCentre
 * @property {(state: State, selected: string[]) => void} [drawSelection] what on the mat depends on the lifted cards
 * @property {(state: State) => HTMLElement | undefined} [winningHand] the top of the result
 * @property {(state: State) => HTMLElement | undefined} [workings] how the payments were reached
 * @property {() => {again: string, onward: HTMLElement}} [afterResult] in place of Next deal
 * @property {(state: State, event: GameEvent) => Line} tell
 * @property {(state: State, event: GameEvent, from: Map<string, DOMRect>) => void} show an event's motion and sound
 */

/**
 * @typedef {object} Kind A table that isn't the reader's own.
 * @property {(game: string) => string[]} files its phrases and style sheets
 * @property {(game: Game) => Game | null | Promise<Game | null>} adapt called once the table is laid; null leaves it empty
 */

export {};
