// Formats a rating.

/**
 * Returns a rating's points, with a question mark if it rests on too few deals.
 * @param {import("../shared/protocol.js").Rating} rating
 */
export function ratingText({ points, established }) {
  return `${points}${established ? "" : "?"}`;
}
