import { el, fill, find, findAll } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** @param {string} selector */
export function dialog(selector) {
  return /** @type {HTMLDialogElement} */ (find(selector));
}

/** A tap outside a dialog closes it, unless it is the second half of the double tap that opened it. */
export function closeOnBackdrop() {
  for (const element of findAll("dialog")) {
    element.addEventListener("click", (event) => {
      const box = element.getBoundingClientRect();
      const outside = [box.left - event.x, event.x - box.right, box.top - event.y, event.y - box.bottom].some(
        (d) => d > 0,
      );
      if (event.target === element && outside && event.detail === 1) /** @type {HTMLDialogElement} */ (element).close();
    });
  }
}

/**
 * @param {{title: string, text: string, yes: string}} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, yes }) {
  const box = dialog("#confirm");
  find("#confirm-title").textContent = title;
  find("#confirm-text").textContent = text;
  find("[value=yes]", box).textContent = yes;
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }),
  );
}

export async function showPrivateLink() {
  const body = find("#link-dialog .body");
  try {
    const { link, qr, reachable } = await (await fetch("/api/link")).json();
    if (!link) throw new Error("The server doesn't know this player yet");
    const field = el("input", { readonly: true, value: link, "aria-label": say("link.address") });
    field.addEventListener("focus", () => /** @type {HTMLInputElement} */ (field).select());
    fill(
      body,
      el("p", {}, say("link.about")),
      reachable ? el("img", { src: qr, alt: say("link.code") }) : el("p", {}, el("strong", {}, say("link.needs_lan"))),
      field,
    );
  } catch {
    fill(body, el("p", {}, say("unreachable")));
  }
  dialog("#link-dialog").showModal();
}
