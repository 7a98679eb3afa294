// Opens the host's small dialogs: naming the table, replacing its link, and handing a seat to a guest's new browser.

import { createDialog } from "../shared/dialog.js";
import { el, fill, find } from "../shared/dom.js";
import { say } from "../shared/i18n.js";

/** @typedef {import("../table/types.js").Send} Send */
/** @typedef {import("../shared/protocol.js").Member} Member */

const MAX_TITLE = 40;

/**
 * Opens a dialog whose form has Cancel and one other button.
 * @param {string} id
 * @param {string} key that of its title's phrase; `KEY.yes` is its button's
 * @param {import("../shared/dom.js").Child[]} content
 * @param {() => void} onYes
 */
function openForm(id, key, content, onYes) {
  const cancel = el("button.button", { type: "button" }, say("cancel"));
  const box = createDialog(id, say(key), [cancel, el("button.button.main", { type: "submit" }, say(`${key}.yes`))]);
  cancel.addEventListener("click", () => box.close());
  find("form", box).addEventListener("submit", onYes);
  fill(find(".body", box), content);
  box.showModal();
}

/**
 * Asks for the table's name.
 * @param {string} title its present one
 * @param {Send} send
 */
export function askForTitle(title, send) {
  const attributes = {
    form: "name-table-form",
    value: title,
    maxlength: MAX_TITLE,
    autocomplete: "off",
    autofocus: true,
  };
  const field = /** @type {HTMLInputElement} */ (el("input.field", { ...attributes, "aria-label": say("title") }));
  const content = [el("p", {}, say("title.about")), field];
  openForm("name-table", "title", content, () => send({ type: "settings", title: field.value }));
}

/**
 * Asks whether to replace the table's link.
 * @param {Send} send
 */
export function askToRenewLink(send) {
  openForm("new-link", "new_link", [el("p", {}, say("new_link.about"))], () => send({ type: "new_link" }));
}

/**
 * Asks which two guests are the same person, and has the earlier one's seat and purse handed to the later's browser.
 * @param {Member[]} guests two or more, in the order that they came
 * @param {boolean} inDeal whether a deal is being played
 * @param {Send} send
 */
export function askToHandOver(guests, inDeal, send) {
  const newest = guests[guests.length - 1];
  const earlier = guests.slice(0, -1);
  const likeliest =
    earlier.find(({ name }) => newest.name.startsWith(name)) ?? earlier.find(({ away }) => away) ?? earlier[0];
  const choose = (/** @type {string} */ id, /** @type {Member} */ chosen) => {
    const options = guests.map((guest) => el("option", { value: guest.id, selected: guest === chosen }, guest.name));
    return /** @type {HTMLSelectElement} */ (el("select.field", { id, form: "hand-over-form" }, options));
  };
  const [before, now] = [choose("hand-over-from", likeliest), choose("hand-over-to", newest)];
  const check = () => {
    const hasHand = inDeal && guests.some(({ id, seat }) => String(id) === now.value && seat !== null);
    now.setCustomValidity(
      before.value === now.value ? say("hand_over.same") : hasHand ? say("hand_over.has_hand") : "",
    );
  };
  check();
  for (const select of [before, now]) select.addEventListener("change", check);
  const content = [
    el("p", {}, say("hand_over.about")),
    el("label.setting", {}, say("hand_over.from"), before),
    el("label.setting", {}, say("hand_over.to"), now),
  ];
  openForm("hand-over", "hand_over", content, () =>
    send({ type: "hand_over", person: Number(before.value), to: Number(now.value) }),
  );
}
