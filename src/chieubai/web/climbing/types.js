// The table's state, with the part of the scene that every climbing game has.

/** @typedef {import("../table/types.js").State<import("./scene.js").ClimbingScene>} State */

export {};
