// Speaks to a screen reader through the table's live region.

import { el, find } from "../shared/dom.js";

/**
 * Queues sentences.
 * @param {...(string | undefined)} sentences for a screen reader to say, after what it is saying now
 */
export function announce(...sentences) {
  const announcer = find("#announcer");
  announcer.append(...sentences.filter(Boolean).map((sentence) => el("p", {}, sentence)));
  while (announcer.children.length > 30) announcer.firstElementChild?.remove();
}
