// Lets the player choose the face that tables show for them.

import { createDialog } from "./dialog.js";
import { button, el, fill, find } from "./dom.js";
import { FACES, framed, personPortrait } from "./faces.js";
import { say } from "./i18n.js";
import { prefs, savePrefs } from "./prefs.js";

/**
 * Creates a radio button for each face. Choosing one saves it, and fires `facechosen` on the window.
 */
export function facePicker() {
  const choice = (/** @type {string} */ name, /** @type {number} */ face) => {
    const attributes = { type: "radio", name: "face", value: face, "aria-label": say(`face.${name}`) };
    const radio = el("input", { ...attributes, checked: face === prefs.face });
    radio.addEventListener("change", () => {
      savePrefs({ face });
      dispatchEvent(new Event("facechosen"));
    });
    return el("label", { title: say(`face.${name}`) }, radio, framed(personPortrait(face, 0)));
  };
  const names = ["flower", ...FACES.map(({ name }) => name)];
  return el("fieldset.faces", { "aria-label": say("face") }, names.map(choice));
}

/** Creates a button that shows the faces in a dialog. */
export function chooseFaceButton() {
  const open = () => {
    const box = createDialog("faces", say("face"));
    fill(find(".body", box), facePicker());
    box.showModal();
  };
  return button(".button.choose-face", {}, open, say("face"));
}
