import { el, fill, find, linkField } from "../shared/dom.js";
import { request } from "../shared/request.js";
import { say } from "../shared/words.js";

/** @param {string} selector */
export function dialog(selector) {
  return /** @type {HTMLDialogElement} */ (find(selector));
}

/** A tap outside a dialog closes it, unless it is the second half of the double tap that opened it. */
export function closeOnBackdrop() {
  addEventListener("click", ({ target, x, y, detail }) => {
    if (!(target instanceof HTMLDialogElement) || detail !== 1) return;
    const box = target.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
  });
}

/**
 * A dialog that lasts until it is closed. Fill its `.body`, and then show it.
 * @param {string} id
 * @param {string} title
 */
export function sheet(
  id,
  title,
  buttons = [el("button.button.main", { type: "submit", autofocus: true }, say("close"))],
) {
  const form = el("form", { method: "dialog", id: `${id}-form` }, buttons);
  const box = el(
    "dialog",
    { id, "aria-labelledby": `${id}-title` },
    el("h2", { id: `${id}-title` }, title),
    el("div.body"),
    form,
  );
  box.addEventListener("close", () => box.remove());
  return /** @type {HTMLDialogElement} */ (document.body.appendChild(box));
}

/**
 * @param {{title: string, text: string, yes: string, no?: string, aboutAMove?: boolean, unwise?: boolean}} question
 * One about a move lapses with its turn. Where yes is unwise, no is the gold button.
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, yes, no = say("cancel"), aboutAMove = false, unwise = false }) {
  const box = dialog("#confirm");
  find("#confirm-title").textContent = title;
  find("#confirm-text").textContent = text;
  find("[value=yes]", box).textContent = yes;
  find("button", box).textContent = no;
  find("[value=yes]", box).classList.toggle("main", !unwise);
  find("button", box).classList.toggle("main", unwise);
  box.classList.toggle("about-a-move", aboutAMove);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }),
  );
}

export async function showPrivateLink() {
  const [box, body] = [dialog("#link-dialog"), find("#link-dialog .body")];
  fill(body);
  box.showModal();
  /** @type {Partial<import("../shared/protocol.js").Link>} */
  const { link, qr, reachable } = (await request("/api/link", { wanted: () => box.open })) ?? {};
  if (!link) return fill(body, el("p", {}, say("link.none")));
  fill(
    body,
    el("p", {}, say("link.about")),
    reachable ? el("img", { src: qr, alt: say("link.code") }) : needsLan(),
    linkField(link, { "aria-label": say("link.address") }),
  );
}

export function needsLan() {
  return el("p.warning", {}, say("link.needs_lan"), " ", el("code", {}, "./play --lan"));
}
