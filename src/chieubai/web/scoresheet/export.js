// Writes a score sheet as text for a message, and as CSV.

import { gameInfo } from "../shared/app-config.js";
import { language, say, signed } from "../shared/i18n.js";
import { totals } from "./api.js";

/**
 * Returns the standings and each deal's points, as lines of text.
 * @param {import("./api.js").Sheet} sheet
 */
export function asText(sheet) {
  const { game, at, names, rows } = sheet;
  const day = new Date(at).toLocaleDateString(language, { dateStyle: "medium" });
  const standings = totals(sheet)
    .map((total, seat) => ({ total, name: names[seat] }))
    .sort((a, b) => b.total - a.total);
  return [
    `${gameInfo(game).title} · ${day} · ${say("sheet.deals", { count: rows.length })}`,
    ...standings.map(({ name, total }) => `${name}: ${signed(total)}`),
    "",
    `${say("sheet.column")}: ${names.join(" / ")}`,
    ...rows.map(({ points }, index) => `${index + 1}: ${points.map(signed).join(" / ")}`),
  ].join("\n");
}

/**
 * Quotes a name for CSV. A spreadsheet would take some names for a formula, a number, a date or a boolean, so an
 * apostrophe keeps them text.
 * @param {string} name
 */
function cell(name) {
  const plain = /^\p{L}[^\d;]*$/u.test(name) && !/^(true|false)$/i.test(name);
  // Where the list separator is a semicolon, what follows one begins a cell.
  return `"${plain ? "" : "'"}${name.replaceAll('"', '""').replace(/;(?=[\s"]*[-+=@])/g, ";'")}"`;
}

/**
 * Returns the sheet as a CSV file.
 * @param {import("./api.js").Sheet} sheet
 */
export function asCsv(sheet) {
  const lines = [
    [say("sheet.column"), ...sheet.names].map(cell),
    ...sheet.rows.map(({ points }, index) => [index + 1, ...points]),
    [cell(say("sheet.totals")), ...totals(sheet)],
  ];
  // Without the BOM, Excel garbles Vietnamese.
  return new Blob(["\ufeff", ...lines.map((line) => `${line.join(",")}\r\n`)], { type: "text/csv" });
}
