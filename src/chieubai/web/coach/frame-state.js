// Makes table states from a stored deal, so that reviews and puzzles can use the table screen.

/**
 * Returns one frame of a deal as the `state` message that the table would have been sent.
 * @param {import("../shared/protocol.js").ReplayFrames} deal
 * @param {number} index
 * @param {number} showing a number that changes whenever the table must start afresh
 * @returns {import("../shared/protocol.js").DealState}
 */
export function stateFromFrame({ frames, events, ...deal }, index, showing) {
  const frame = frames[index];
  return {
    ...deal,
    ...frame,
    type: "state",
    protocol: 1,
    mode: "practice",
    deal: showing,
    settings: { level: "medium", pace: "normal", rules: deal.rules },
    purses: deal.names.map(() => 0),
    refilled: [],
    token: null,
    moved: 1,
    first_event: 0,
    events: events.slice(0, frame.events),
    previous: null,
    match: null,
  };
}
