// The table's state, with this game's scene in it.

/** @typedef {import("../../web/table/types.js").State<import("./scene.js").Scene>} State */

export {};
