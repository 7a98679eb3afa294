// What the app for phones plugs in, in place of a server. With a server, all of it is missing.

/**
 * @typedef {object} TableTransport A table's connection.
 * @property {import("../table/types.js").Send} send
 * @property {(state: import("../table/types.js").State) => void} [onState] is given each state, with all of its events
 *
 * @typedef {object} Backend
 * @property {(path: string, body?: string | Blob) => Promise<any>} [ask] answers the routes under /api
 * @property {(path: string, receive: (reply: import("../table/types.js").Reply) => void, lost: () => void) => TableTransport} [connect]
 * @property {() => import("./protocol.js").Answers["tables"]} [lastTables] known before Python has started
 * @property {() => HTMLElement} [homeNote]
 * @property {string[]} files phrases that every screen has, which win over its own
 */

/** @type {Backend} */
export const backend = { files: [] };
