// Creates modal dialogs.

import { el, find } from "./dom.js";
import { say } from "./i18n.js";
import { onLeave, watchSize } from "./screen-lifetime.js";

/**
 * Creates a dialog, which is removed when it closes. The caller fills its `.body`, and then shows it.
 * @param {string} id
 * @param {string} title
 * @param {import("./dom.js").Child[]} buttons
 */
export function createDialog(
  id,
  title,
  buttons = [el("button.button.main", { type: "submit", autofocus: true }, say("close"))],
) {
  document.getElementById(id)?.remove();
  const [body, form] = [el("div.body"), el("form", { method: "dialog", id: `${id}-form` }, buttons)];
  const box = el(
    "dialog",
    { id, "aria-labelledby": `${id}-title` },
    el("h2", { id: `${id}-title` }, title),
    body,
    form,
  );
  box.addEventListener("close", () => box.remove());
  addScrollHint(body);
  return /** @type {HTMLDialogElement} */ (document.body.appendChild(box));
}

/**
 * Closes the dialog with this id, if it is open.
 * @param {string} id
 */
export function closeDialog(id) {
  /** @type {HTMLDialogElement | null} */ (document.querySelector(`#${id}`))?.close();
}

/**
 * Marks an element while there is more below, since a phone shows no scroll bar. It also lets the keyboard scroll it.
 * @param {HTMLElement} body
 */
export function addScrollHint(body) {
  const mark = () => {
    body.classList.toggle("more-below", body.scrollHeight - body.scrollTop - body.clientHeight > 8);
    if (body.scrollHeight > body.clientHeight) body.tabIndex = 0;
  };
  for (const change of ["scroll", "toggle"]) body.addEventListener(change, mark, true);
  body.addEventListener("click", ({ target, y }) => {
    const onHint = target === body && y > body.getBoundingClientRect().bottom - 32;
    if (onHint) body.scrollBy({ top: 0.7 * body.clientHeight, behavior: "smooth" });
  });
  watchSize(body, mark);
  const observer = new MutationObserver(mark);
  observer.observe(body, { childList: true, subtree: true });
  onLeave(() => observer.disconnect());
}

/**
 * Asks a question in a dialog, and resolves to whether the answer was yes.
 * @param {{title: string, text: string, yes: string, no?: string, aboutAMove?: boolean, unwise?: boolean}} question
 * One that is `aboutAMove` closes when the turn ends. If yes is `unwise`, no is the gold button.
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, yes, no = say("cancel"), aboutAMove = false, unwise = false }) {
  const box = createDialog("confirm", title, [
    el(`button.button.${unwise ? "main" : ""}`, { type: "submit" }, no),
    el(`button.button.${unwise ? "" : "main"}`, { type: "submit", value: "yes" }, yes),
  ]);
  find(".body", box).append(el("p", { id: "confirm-text" }, text));
  box.setAttribute("aria-describedby", "confirm-text");
  box.classList.toggle("about-a-move", aboutAMove);
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes")));
}

/**
 * Asks whether to make a move. The question goes away if the turn does.
 * @param {string} move
 * @param {{title: string, text: string, yes: string, no?: string, unwise?: boolean}} question
 * @returns {Promise<string | null>} the move, or null if the player says no
 */
export async function confirmMove(move, question) {
  return (await confirm({ ...question, aboutAMove: true })) ? move : null;
}

// A tap outside a dialog closes it.
addEventListener("click", ({ target, x, y, detail }) => {
  if (!(target instanceof HTMLDialogElement) || !detail) return;
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
});
