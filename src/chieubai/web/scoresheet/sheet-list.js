// Draws the list of the player's score sheets, and the form that starts another.

import { gameInfo } from "../shared/app-config.js";
import { el, fill } from "../shared/dom.js";
import { language, say, signed } from "../shared/i18n.js";
import { go } from "../shared/navigation.js";
import { askSheets, copyLabel, newId, notSaved } from "./api.js";
import { nameFields, namesError, rulebookInPoints, smallPrint } from "./sheet-settings.js";

const [MIN_PLAYERS, MAX_PLAYERS, SHEETS_SHOWN] = [2, 4, 3];

/** @param {import("../shared/protocol.js").SheetSummary} sheet */
function link(sheet) {
  const day = new Date(sheet.at).toLocaleDateString(language, { dateStyle: "medium" });
  const scores = sheet.totals.map((total, seat) =>
    el("span", {}, el("bdi", {}, sheet.names[seat]), ` ${signed(total)}`),
  );
  const about = [gameInfo(sheet.game).title, say("sheet.deals", { count: sheet.deals }), day].join(" · ");
  const copy = copyLabel(sheet) && el("span.copy", {}, copyLabel(sheet));
  return el(
    "a.sheet-link",
    { href: `/sheet#${sheet.id}` },
    el("strong", {}, about),
    copy,
    el("span.scores", {}, scores),
  );
}

/**
 * Fetches the rulebook of the last game played, and returns a function that draws the page.
 * @param {string[]} games those that have a score sheet
 * @param {import("../shared/protocol.js").SheetSummary[]} summaries
 * @param {() => string[]} errors says what went wrong while the page was opening
 */
export async function listPage(games, summaries, errors) {
  const sheets = summaries.filter(({ game }) => games.includes(game));
  // The same family usually plays again.
  const names = Array.from({ length: MAX_PLAYERS }, (_, seat) => sheets[0]?.names[seat] ?? "");
  const rules = Object.fromEntries(
    games.map((game) => [game, sheets.find((it) => it.game === game)?.rules ?? "standard"]),
  );
  let game = sheets[0]?.game ?? games[0];
  /** The rulebooks of the games that have been chosen so far. */
  const books = { [game]: await rulebookInPoints(game) };
  let started = false;

  async function start() {
    const [id, given] = [newId(), names.filter(Boolean)];
    const fault = namesError(given, MIN_PLAYERS);
    if (fault || started) return fault;
    const facts = { id, game, rules: rules[game], names: given, at: Date.now() };
    started = true;
    const added = await askSheets("sheets/add", {
      sheet: { format: 1, ...facts, rows: [], last: null, edits: [], copied_at: null },
    });
    if ("code" in added) {
      started = false;
      return notSaved(added);
    }
    go(`/sheet#${added.id}`);
    return "";
  }

  return () => {
    const [rulesForm, chosen, errorLine] = [el("div"), el("summary"), el("p.error", { role: "alert" })];
    const choose = (/** @type {string} */ text) => {
      rules[game] = text;
      fill(chosen, books[game].describe(text));
    };
    const drawRules = async () => {
      const wanted = game;
      if (!books[wanted]) {
        fill(rulesForm); // or the last game's form could set this game's rules
        fill(chosen, gameInfo(wanted).title);
        books[wanted] = await rulebookInPoints(wanted);
      }
      if (wanted !== game) return;
      choose(rules[game]);
      fill(rulesForm, books[game].form(rules[game], choose, ["players"]));
    };
    const gameChoices = games.map((name) => {
      const radio = el("input", { type: "radio", name: "game", checked: name === game });
      radio.addEventListener("change", () => {
        game = name;
        drawRules();
      });
      return el("label.rule-set", {}, radio, el("strong", {}, gameInfo(name).title));
    });
    const form = el(
      "form",
      {},
      nameFields(names, MIN_PLAYERS),
      el("fieldset.pair", { "aria-label": say("sheet.game") }, gameChoices),
      el("details", {}, chosen, rulesForm),
      errorLine,
      el("button.button.main", { type: "submit" }, say("sheet.start")),
    );
    form.addEventListener("submit", (submit) => {
      submit.preventDefault();
      start().then((fault) => fill(errorLine, fault));
    });
    drawRules();
    const older = sheets.slice(SHEETS_SHOWN).map(link);
    return [
      el(
        "article.sheet.narrow",
        {},
        el("h1", {}, say("sheet.title")),
        errors().map((words) => el("p.error", {}, words)),
        sheets.slice(0, SHEETS_SHOWN).map(link),
        older.length > 0 && el("details", {}, el("summary", {}, say("sheet.older")), older),
        sheets.length ? el("h2", {}, say("sheet.new")) : el("p", {}, say("sheet.about")),
        form,
        smallPrint(),
      ),
    ];
  };
}
