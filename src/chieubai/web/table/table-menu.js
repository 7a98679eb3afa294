// Adds a table's own entries to the top bar and the menu.

import { gameInfo, SCREENS } from "../shared/app-config.js";
import { closeDialog } from "../shared/dialog.js";
import { button, el, fill, find } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { chooseFaceButton } from "../shared/face-picker.js";
import { say } from "../shared/i18n.js";
import { addToMenu, menuLink, preferenceCheckbox } from "../shared/menu.js";
import { prefs, savePrefs } from "../shared/prefs.js";
import { later } from "../shared/screen-lifetime.js";
import { openLog } from "./event-log.js";
import { playSound } from "./sound.js";

const KEYS = ["enter", "pass", "hint", "sort", "clear", "arrows", "lift", "shift"];

/**
 * Adds the sound, level and invitation buttons to the bar, and the table's links and settings to the menu.
 * @param {import("./define-game.js").Game} game
 * @param {import("./setting-buttons.js").SettingButtons} settings
 * @param {import("./rules-dialog.js").RulesDialog} rules
 * @param {() => void} redraw
 */
export function setUpMenu(game, settings, rules, redraw) {
  const [{ name }, { pass }, { preferences }] = [game, game.moves, game.settings];
  const { pages, coach } = gameInfo(name);
  const speaker = button(".tool", { id: "sound", "data-label": "preference.sound" }, () => {
    savePrefs({ sound: !prefs.sound });
    drawSpeaker();
    later(() => playSound("turn"), 50);
  });
  const drawSpeaker = () => {
    fill(speaker, icon(prefs.sound ? "sound" : "silent"));
    speaker.setAttribute("aria-pressed", String(prefs.sound));
  };
  drawSpeaker();
  const own = !game.mode.path && !game.mode.multiplayer;
  const levels = own && settings.choices("level");
  const inviting = own && "/invite" in SCREENS;
  if (levels) find("#tools").before(levels);
  if (inviting)
    find("#tools").before(el("a.button", { id: "invite", href: `/invite#${name}`, "data-say": "invite.short" }));
  find("#language").before(speaker);

  /** @type {(id: string, key: string, open: () => void) => HTMLElement} */
  const opener = (id, key, open) => button(".button", { id }, () => [closeDialog("menu"), open()], say(key));
  const keys = () =>
    KEYS.filter((key) => pass || key !== "pass").flatMap((key) => [
      el("dt", {}, say(`key.${key}`)),
      el("dd", {}, say(`key.${key}.does`)),
    ]);
  addToMenu(() => ({
    first: [
      pages.includes("rules") && menuLink(rules.howToPlay, say("how_to_play")),
      Boolean(settings.state?.match?.deal) && opener("menu-standings", "standings", () => rules.open()),
      opener("open-rules", "rules", () => rules.open()),
      game.mat.openTracker && opener("menu-tracker", "tracker", game.mat.openTracker),
      opener("menu-log", "log", openLog),
      pages.includes("learn") && menuLink(`/${name}/learn`, say("menu.learn")),
      coach && menuLink(`/${name}/daily`, say("daily")),
      menuLink(`/${name}/practice`, say("menu.practice")),
    ],
    settings: [
      chooseFaceButton(),
      preferenceCheckbox("sound", drawSpeaker),
      "vibrate" in navigator && preferenceCheckbox("haptics"),
      ...[...(coach ? ["tutor"] : []), ...preferences].map((name) => preferenceCheckbox(name, redraw)),
      el("p.offline-note", { role: "status" }, say("offline.settings")),
      settings.section("level"),
      settings.section("pace"),
    ],
    last: [el("details", {}, el("summary", {}, say("keys")), el("dl", { id: "keys" }, keys()))],
  }));
}
