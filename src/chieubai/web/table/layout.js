// Creates the table screen's elements, still empty.

import { gameFiles, gameInfo } from "../shared/app-config.js";
import { focusTitle, loadScreen } from "../shared/app-shell.js";
import { button, el } from "../shared/dom.js";
import { openLog } from "./event-log.js";

const STYLES = [
  "table/layout.css",
  "table/mat.css",
  "table/seats.css",
  "table/hand.css",
  "table/result-panel.css",
  "table/dialogs.css",
];

/**
 * Loads the table's and the game's style sheets and phrases, and shows the empty table.
 * @param {import("./define-game.js").Game} game
 * @param {string[]} more the mode's phrases and style sheets
 */
export async function buildTableLayout(game, more = []) {
  const { coach, family } = gameInfo(game.name);
  const phrases = [...gameFiles(game.name, "phrases.json"), ...(coach ? gameFiles(game.name, "reasons.json") : [])];
  const own = [`${family || game.name}/table.css`, ...game.mat.files];
  const show = await loadScreen([...STYLES, "table/phrases.json", ...game.deck.files, ...phrases, ...own, ...more]);
  const mat = el(
    "section.woven",
    { id: "mat", "data-label": "mat" },
    el(
      "div",
      { id: "ring" },
      el("div", { id: "seats" }),
      el("div", { id: "centre" }),
      el("a.corner", { id: "learn", href: `/${game.name}/learn`, "data-say": "learn.link", hidden: true }),
      button(".corner", { id: "open-log", "data-say": "log" }, openLog),
    ),
    el("div", { id: "moments", "aria-hidden": "true" }),
  );
  const hand = el("fieldset", { id: "hand", "data-label": "hand", "aria-describedby": "hand-keys" });
  const sort = el("button.button", { type: "button", id: "sort", "data-say": "sort", "aria-keyshortcuts": "X" });
  const table = el(
    "main",
    { id: "table" },
    el("div", { id: "playing" }, mat, el("p", { id: "status" }), hand),
    el("p", { id: "hand-keys", hidden: true, "data-say": "keys.hand" }),
    el("div", { id: "beside" }, el("div", { id: "controls" }, sort, el("div", { id: "actions" }))),
    el("section", { id: "result", "aria-labelledby": "result-title", hidden: true }),
    el("p", { id: "offline", role: "alert" }),
    el("div.unseen", { id: "announcer", "aria-live": "polite" }),
  );
  const log = el(
    "aside",
    { id: "side-log", "data-label": "log.title" },
    el("div", { id: "side-standings" }),
    el("h2", { "data-say": "log.title" }),
    el("ol.log", { tabindex: 0, "data-label": "log.title" }),
    el("p.no-moves", { "data-say": "log.empty" }),
  );
  const bar = [
    el("h1", {}, gameInfo(game.name).title),
    el("button", { type: "button", id: "rules-line", "aria-haspopup": "dialog", "data-say": "rules" }),
    el("div", { id: "tools" }),
  ];
  const arriving = !document.querySelector("#loading");
  show("", bar, [table, log]);
  if (arriving) focusTitle();
}
