// Passing on a link, some lines of text, or a file.

import { button, el, fill } from "./dom.js";
import { say } from "./words.js";

/**
 * The link or the lines, with Copy, and with Share where the browser has it.
 * @param {string} url
 * @param {{id: string, label: string, text?: string}} about `text` goes with it when it is shared
 */
export function sharing(url, { id, label, text }) {
  const lines = url.includes("\n");
  const attributes = { id, readonly: true, "aria-label": label };
  const field = /** @type {HTMLInputElement} */ (
    lines ? el("textarea.field", { ...attributes, rows: 8 }, url) : el("input.field", { ...attributes, value: url })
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
      .share(lines ? { text: url } : { text, url })
      .catch(({ name }) => name === "AbortError" || fill(said, say("copy.failed")));
  return el(
    "div.sharing",
    {},
    field,
    button(".button", { id: `${id}-copy` }, copy, say(lines ? "copy.text" : "copy")),
    "share" in navigator && button(".button", { id: `${id}-share` }, share, say("share")),
    said,
  );
}

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(
    content instanceof Blob ? content : new Blob([content], { type: "text/plain;charset=utf-8" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
