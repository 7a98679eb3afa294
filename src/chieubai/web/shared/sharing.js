// Lets the player copy or share a link or some text, and download a file.

import { createDialog } from "./dialog.js";
import { button, el, fill, find } from "./dom.js";
import { say } from "./i18n.js";
import { CHAT_APP } from "./in-app-browser.js";

/**
 * Creates a field that shows a link or some lines, with Copy, and with Share where the browser has it.
 * @param {string} url
 * @param {{id: string, label: string, text?: string, lines?: boolean, folded?: boolean}} about `text` goes with it when
 *   it is shared. A `folded` field is shown only once Copy is pressed, for a link that nobody would read.
 */
export function shareField(url, { id, label, text, lines = url.includes("\n"), folded = false }) {
  const attributes = { id, readonly: true, hidden: folded, "aria-label": label };
  const field = /** @type {HTMLInputElement} */ (
    lines ? el("textarea.field", { ...attributes, rows: 8 }, url) : el("input.field", { ...attributes, value: url })
  );
  const statusLine = el("p.small", { role: "status" });
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.hidden = false;
    field.select();
    // Plain http has no clipboard object, but still has the older command.
    const copying = navigator.clipboard?.writeText(field.value) ?? Promise.reject();
    const copied = await copying.then(
      () => true,
      () => document.execCommand("copy"),
    );
    fill(statusLine, say(copied ? "copied" : "copy.failed"));
  }

  const share = () =>
    navigator
      .share(lines ? { text: url } : { text, url })
      .catch(({ name }) => name === "AbortError" || fill(statusLine, say("copy.failed")));
  return el(
    "div.sharing",
    {},
    field,
    button(".button", { id: `${id}-copy` }, copy, say(lines ? "copy.text" : "copy")),
    "share" in navigator && button(".button", { id: `${id}-share` }, share, say("share")),
    statusLine,
  );
}

/**
 * Hands a file to the browser. A chat app's browser would drop it in silence, so there a dialog offers other ways.
 * @param {string} name
 * @param {string | Blob} content
 * @returns {boolean} whether the browser was given it
 */
export function download(name, content) {
  const file = new File([content], name, { type: content instanceof Blob ? content.type : "text/plain;charset=utf-8" });
  if (CHAT_APP) {
    offerWithoutDownload(file);
    return false;
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}

/** @param {File} file */
async function offerWithoutDownload(file) {
  const values = { app: CHAT_APP, name: file.name };
  const [box, statusLine] = [
    createDialog("no-download", say("download.blocked", values)),
    el("p.small", { role: "status" }),
  ];
  const send = () =>
    navigator
      .share({ files: [file] })
      .catch(({ name }) => name === "AbortError" || fill(statusLine, say("download.not_sent")));
  const bySharing = navigator.canShare?.({ files: [file] }) && [
    el("p", {}, say("download.by_sharing", values)),
    button(".button", {}, send, say("download.send")),
    statusLine,
  ];
  const asText = /^text\/|json/.test(file.type) && [
    el("p", {}, say("download.as_text", values)),
    shareField(await file.text(), { id: "file-text", label: file.name, lines: true }),
  ];
  fill(find(".body", box), bySharing, asText, !bySharing && !asText && el("p", {}, say("download.no_way", values)));
  box.showModal();
}
