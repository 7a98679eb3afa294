// Holds the hooks through which the app for phones replaces the server. With a server, none of them is set.

/**
 * @typedef {object} TableTransport What carries a table's messages.
 * @property {import("../table/types.js").Send} send
 * @property {(state: import("../table/types.js").State) => void} [onState] is given each state, with all of its events
 *
 * @typedef {object} Backend
 * @property {(path: string, body?: string | Blob) => Promise<any>} [ask] answers the routes under /api
 * @property {(path: string, receive: (reply: import("../table/types.js").Reply) => void, lost: () => void) => TableTransport} [connect]
 * @property {() => import("./protocol.js").Answers["tables"]} [lastTables] lists the player's tables before Python has started
 * @property {() => HTMLElement} [homeNote] returns the app's line on the home page
 * @property {string[]} files phrases that every screen loads, and which override the screen's own
 */

/** @type {Backend} */
export const backend = { files: [] };
