// Asks a winner to count their own lệnh, where the rules require that.

import { createDialog } from "../../web/shared/dialog.js";
import { el, fill, find } from "../../web/shared/dom.js";
import { say } from "../../web/shared/i18n.js";
import { groupList } from "./groups.js";

/** @typedef {import("./types.js").State} State */

/**
 * Opens the dialog, and resolves to the move that goes out with the total given, or to null if it is cancelled.
 * @param {State} state
 * @returns {Promise<string | null>}
 */
export function askForLenh({ scene }) {
  const field = /** @type {HTMLInputElement} */ (
    el("input", { inputmode: "numeric", pattern: " *[0-9]{1,2} *", required: true, form: "declare-form" })
  );
  const box = createDialog("declare", say("declare"), [
    el("button.button", { type: "button" }, say("cancel")),
    el("button.button.main", { type: "submit", value: "yes" }, say("declare.yes")),
  ]);
  field.autocomplete = "off";
  box.classList.add("about-a-move");
  find("[type=button]", box).addEventListener("click", () => box.close());
  fill(
    find(".body", box),
    el("p.small", {}, say("declare.about")),
    groupList(scene.out?.groups ?? [], false),
    el("label.option", {}, say("declare.total"), field),
  );
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue === "yes" ? `out ${Number(field.value)}` : null)),
  );
}
