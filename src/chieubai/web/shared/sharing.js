// A link to pass on.

import { button, el, fill } from "./dom.js";
import { say } from "./words.js";

/**
 * The link, with Copy, and with Share where the browser has it.
 * @param {string} url
 * @param {{id: string, label: string, text?: string}} about `text` goes with it when it is shared
 */
export function sharing(url, { id, label, text }) {
  const field = /** @type {HTMLInputElement} */ (
    el("input.field", { id, readonly: true, value: url, "aria-label": label })
  );
  const said = el("p.small", { role: "status" });
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.select();
    // Plain http has no clipboard object, but still has the older command.
    const copying = navigator.clipboard?.writeText(field.value) ?? Promise.reject();
    const copied = await copying.then(
      () => true,
      () => document.execCommand("copy"),
    );
    fill(said, say(copied ? "copied" : "copy.failed"));
  }

  const share = () =>
    navigator
      .share({ text, url: field.value })
      .catch(({ name }) => name === "AbortError" || fill(said, say("copy.failed")));
  return el(
    "div.sharing",
    {},
    field,
    button(".button", { id: `${id}-copy` }, copy, say("copy")),
    "share" in navigator && button(".button", { id: `${id}-share` }, share, say("share")),
    said,
  );
}
