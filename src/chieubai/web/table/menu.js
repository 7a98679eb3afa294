// The bar and the menu: everything that is a setting and not a move.

import { el, fill, find, findAll } from "../shared/dom.js";
import { prefs, remember } from "../shared/prefs.js";
import { inEachLanguage, say } from "../shared/words.js";
import { closeOnBackdrop, dialog, showPrivateLink } from "./dialogs.js";
import { openLog } from "./log.js";
import { sound } from "./sound.js";

const CHOICES = { level: "#levels", pace: "#paces" };
const KEYS = ["enter", "pass", "hint", "sort", "clear", "arrows", "lift", "shift"];

/**
 * @param {string[]} comforts
 * @param {(changes: Record<string, string>) => void} changeSettings
 * @param {() => void} redraw
 */
export function setUpMenu(comforts, changeSettings, redraw) {
  for (const [setting, group] of Object.entries(CHOICES)) {
    for (const button of findAll(`${group} button`)) {
      button.addEventListener("click", () => changeSettings({ [setting]: button.getAttribute("value") ?? "" }));
    }
  }
  find("#sound").addEventListener("click", () => {
    remember({ sound: !prefs.sound });
    drawSound();
    setTimeout(sound, 50, "turn");
  });
  find("#open-menu").addEventListener("click", () => dialog("#menu").showModal());
  find("#open-link").addEventListener("click", showPrivateLink);
  find("#open-log").addEventListener("click", openLog);
  closeOnBackdrop();
  inEachLanguage(() => {
    drawSound();
    fill(
      find("#comforts"),
      ["largeText", "tutor", ...comforts].map((name) => comfort(name, redraw)),
    );
    fill(
      find("#keys"),
      KEYS.flatMap((key) => [el("dt", {}, say(`key.${key}`)), el("dd", {}, say(`key.${key}.does`))]),
    );
  });
}

/** @param {Record<string, string>} settings */
export function drawSettings(settings) {
  for (const [setting, group] of Object.entries(CHOICES)) {
    for (const button of findAll(`${group} button`)) {
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === settings[setting]));
    }
  }
}

function drawSound() {
  const button = find("#sound");
  button.textContent = prefs.sound ? "🔊" : "🔇";
  button.setAttribute("aria-label", say("sound"));
  button.setAttribute("aria-pressed", String(prefs.sound));
}

/**
 * @param {string} name
 * @param {() => void} redraw
 */
function comfort(name, redraw) {
  const box = el("input", { type: "checkbox", checked: Boolean(prefs[name]) });
  box.addEventListener("change", () => {
    remember({ [name]: !prefs[name] });
    redraw();
  });
  return el("label.comfort", { "data-comfort": name }, box, say(`comfort.${name}`));
}
