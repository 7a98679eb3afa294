// Recognises an offer, such as a card that any seat may claim.

/**
 * Returns whether the moves now due are secret, and so is who must make them.
 * @param {{sealed?: boolean, ready?: number[]}} state
 */
export function isOffer({ sealed, ready }) {
  return Boolean(sealed) && !ready;
}
