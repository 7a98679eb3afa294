// Handles a score sheet's settings: the players' names and the house rules.

import { IS_APP } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { flower } from "../shared/drawings.js";
import { framed } from "../shared/faces.js";
import { say } from "../shared/i18n.js";
import { Rulebook } from "../shared/rulebook.js";

const MAX_LETTERS = 40;

/**
 * Creates a field for each player's name.
 * @param {string[]} names as many as there may be; it keeps them up to date
 * @param {number} needed
 */
export function nameFields(names, needed) {
  return el(
    "div.names",
    {},
    names.map((value, seat) => {
      const label = say(seat < needed ? "sheet.player" : "sheet.player.optional", { count: seat + 1 });
      const field = el("input", { value, maxlength: MAX_LETTERS, autocomplete: "off", autocapitalize: "words" });
      field.addEventListener("input", () => {
        names[seat] = /** @type {HTMLInputElement} */ (field).value.normalize().replace(/\s+/g, " ").trim();
      });
      field.addEventListener("keydown", (press) => {
        const next = field.parentElement?.nextElementSibling?.querySelector("input");
        if (press.key !== "Enter" || press.isComposing || !next) return;
        press.preventDefault();
        next.focus();
      });
      return el("label.option", {}, el("span", {}, framed(flower(seat)), label), field);
    }),
  );
}

/**
 * Says what is wrong with the names, or returns "" if nothing is.
 * @param {string[]} names
 * @param {number} needed
 */
export function namesError(names, needed) {
  if (names.length < needed) return say("sheet.few_names", { count: needed });
  return new Set(names.map((name) => name.toLowerCase())).size < names.length ? say("sheet.same_names") : "";
}

/** Says what a sheet counts, and where it is kept. */
export function smallPrint() {
  return el("p.small", {}, `${say("sheet.points_only")} ${say(IS_APP ? "sheet.in_the_app" : "sheet.on_the_server")}`);
}

/**
 * Returns the rules with their number of players set.
 * @param {string} rules
 * @param {number} players
 */
export function withPlayers(rules, players) {
  return `${rules.replace(/ players=\d+/, "")} players=${players}`;
}

/**
 * Fetches a game's rulebook with "points" in place of "coins", since a sheet never counts money.
 * @param {string} game
 */
export function rulebookInPoints(game) {
  return Rulebook.of(game, (text) =>
    text
      .replaceAll("coins", "points")
      .replace(/\bxu\b/g, "điểm")
      .replace(/\bXu\b/g, "Điểm"),
  );
}
