/** @param {string} rules whether their way of play is the traditional one, as every rule set's is but the first */
export function isTraditional(rules) {
  return !rules.startsWith("standard");
}

/** @param {string} rules */
export const variantOf = (rules) => (isTraditional(rules) ? "traditional" : "standard");
