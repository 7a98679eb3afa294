/**
 * A question mark says that it rests on too few deals.
 * @param {import("../shared/protocol.js").Rating} rating
 */
export function ratingText({ points, established }) {
  return `${points}${established ? "" : "?"}`;
}
