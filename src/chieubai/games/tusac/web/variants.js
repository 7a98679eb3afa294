// Tells Tứ Sắc's two variants apart: standard and traditional.

/**
 * Returns whether these rules are of the traditional variant, as every rule set but "standard" is.
 * @param {string} rules
 */
export function isTraditional(rules) {
  return !rules.startsWith("standard");
}

/**
 * Returns the name of the variant that these rules belong to.
 * @param {string} rules
 */
export const variantOf = (rules) => (isTraditional(rules) ? "traditional" : "standard");
