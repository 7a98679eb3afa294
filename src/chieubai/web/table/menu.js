// The bar and the menu: everything that is a setting and not a move.

import { el, fill, find, findAll } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { prefs, remember } from "../shared/prefs.js";
import { inEachLanguage, say } from "../shared/words.js";
import { closeOnBackdrop, dialog, showPrivateLink } from "./dialogs.js";
import { openLog } from "./log.js";
import { sound } from "./sound.js";

const CHOICES = { level: "#levels", pace: "#paces" };
const KEYS = ["enter", "pass", "hint", "sort", "clear", "arrows", "lift", "shift"];

/**
 * @param {import("./types.js").Game} game
 * @param {import("./types.js").Send} send
 * @param {() => void} redraw
 */
export function setUpMenu({ name, pass, preferences = [] }, send, redraw) {
  const { levels, pages, coach } = gameInfo(name);
  for (const button of findAll("#levels button")) {
    if (!levels.some((level) => level === button.getAttribute("value"))) button.remove();
  }
  for (const link of findAll("[data-page]")) link.hidden = !pages.includes(link.dataset.page ?? "");
  for (const [setting, group] of Object.entries(CHOICES)) {
    for (const button of findAll(`${group} button`)) {
      button.addEventListener("click", () => send({ type: "settings", [setting]: button.getAttribute("value") ?? "" }));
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
      find("#preferences"),
      ["largeText", ...(coach ? ["tutor"] : []), ...preferences].map((name) => preference(name, redraw)),
    );
    fill(
      find("#keys"),
      KEYS.filter((key) => pass || key !== "pass").flatMap((key) => [
        el("dt", {}, say(`key.${key}`)),
        el("dd", {}, say(`key.${key}.does`)),
      ]),
    );
  });
}

/** @param {import("../shared/protocol.js").Settings} settings */
export function drawSettings({ level, pace }) {
  for (const [group, chosen] of [
    [CHOICES.level, level],
    [CHOICES.pace, pace],
  ]) {
    for (const button of findAll(`${group} button`)) {
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === chosen));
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
function preference(name, redraw) {
  const box = el("input", { type: "checkbox", checked: Boolean(prefs[name]) });
  box.addEventListener("change", () => {
    remember({ [name]: !prefs[name] });
    redraw();
  });
  return el("label.preference", { "data-preference": name }, box, say(`preference.${name}`));
}
