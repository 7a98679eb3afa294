// What a table adds to the bar and the menu.

import { icon } from "../shared/art.js";
import { button, el, fill, find } from "../shared/dom.js";
import { gameInfo, SCREENS } from "../shared/games.js";
import { addToMenu, link, preference } from "../shared/menu.js";
import { prefs, remember } from "../shared/prefs.js";
import { later } from "../shared/screen.js";
import { closeSheet } from "../shared/sheet.js";
import { say } from "../shared/words.js";
import { showPrivateLink } from "./linking.js";
import { openLog } from "./log.js";
import { sound } from "./sound.js";

const KEYS = ["enter", "pass", "hint", "sort", "clear", "arrows", "lift", "shift"];

/**
 * @param {import("./define-game.js").Game} game
 * @param {import("./settings.js").Settings} settings
 * @param {import("./rules.js").RulesSheet} rules
 * @param {() => void} redraw
 */
export function setUpMenu(game, settings, rules, redraw) {
  const [{ name }, { pass }, { preferences }] = [game, game.moves, game.settings];
  const { pages, coach } = gameInfo(name);
  const speaker = button(".tool", { id: "sound", "data-label": "preference.sound" }, () => {
    remember({ sound: !prefs.sound });
    drawSpeaker();
    later(() => sound("turn"), 50);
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
  const opener = (id, key, open) => button(".button", { id }, () => [closeSheet("menu"), open()], say(key));
  const keys = () =>
    KEYS.filter((key) => pass || key !== "pass").flatMap((key) => [
      el("dt", {}, say(`key.${key}`)),
      el("dd", {}, say(`key.${key}.does`)),
    ]);
  addToMenu(() => ({
    first: [
      pages.includes("rules") && link(rules.howToPlay, say("how_to_play")),
      opener("open-rules", "rules", () => rules.open()),
      game.mat.openTracker && opener("menu-tracker", "tracker", game.mat.openTracker),
      opener("menu-log", "log", openLog),
      pages.includes("learn") && link(`/${name}/learn`, say("menu.learn")),
      coach && link(`/${name}/daily`, say("daily")),
      link(`/${name}/practice`, say("menu.practice")),
    ],
    settings: [
      preference("sound", drawSpeaker),
      "vibrate" in navigator && preference("haptics"),
      ...[...(coach ? ["tutor"] : []), ...preferences].map((name) => preference(name, redraw)),
      el("p.offline-note", { role: "status" }, say("offline.settings")),
      settings.section("level"),
      settings.section("pace"),
    ],
    last: [
      "/link" in SCREENS && opener("open-link", "link", showPrivateLink),
      el("details", {}, el("summary", {}, say("keys")), el("dl", { id: "keys" }, keys())),
    ],
  }));
}
