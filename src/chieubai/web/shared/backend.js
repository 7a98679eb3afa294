// Holds the hooks through which the app for phones replaces the server. With a server, none of them is set.

/**
 * @typedef {object} TableTransport What carries a table's messages.
 * @property {import("../table/types.js").Send} send
 * @property {(state: import("../table/types.js").State) => void} [onState] is given each state, with all of its events
 *
 * @typedef {(why?: () => string) => void} OnLost Is told that a table can't be reached, and perhaps the words for why.
 *
 * @typedef {object} Backend
 * @property {(path: string, body?: string | Blob) => Promise<any>} [ask] answers the routes under /api
 * @property {(path: string, receive: (reply: import("../table/types.js").Reply) => void, lost: OnLost) => TableTransport} [connect]
 * @property {() => import("./protocol.js").Answers["tables"]} [lastTables] lists the player's tables before Python has started
 * @property {() => import("./protocol.js").JoinedTable[]} [guestTables] lists the tables that the player has joined on other phones
 * @property {() => HTMLElement} [homeNote] returns the app's line on the home page
 * @property {string[]} files phrases that every screen loads, and which override the screen's own
 */

/** @type {Backend} */
export const backend = { files: [] };
