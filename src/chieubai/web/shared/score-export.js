// Writes a table of scores as text for a message, and as CSV. The score sheet and the scoreboard both use it.

import { createDialog } from "./dialog.js";
import { fill, find } from "./dom.js";
import { say, signed } from "./i18n.js";
import { shareField } from "./sharing.js";

/**
 * @typedef {object} ScoreTable
 * @property {string} heading
 * @property {string[]} names
 * @property {{deal: number, points: (number | null)[]}[]} rows a null is for someone who wasn't dealt in
 */

/** @param {ScoreTable} table */
function totals({ names, rows }) {
  return names.map((_, column) => rows.reduce((sum, { points }) => sum + (points[column] ?? 0), 0));
}

/**
 * Returns the standings and each deal's points, as lines of text.
 * @param {ScoreTable} table
 */
function asText(table) {
  const { heading, names, rows } = table;
  const standings = totals(table)
    .map((total, column) => ({ total, name: names[column] }))
    .sort((a, b) => b.total - a.total);
  return [
    `${heading} · ${say("sheet.deals", { count: rows.length })}`,
    ...standings.map(({ name, total }) => `${name}: ${signed(total)}`),
    "",
    `${say("sheet.column")}: ${names.join(" / ")}`,
    ...rows.map(({ deal, points }) => `${deal}: ${points.map((it) => (it === null ? "–" : signed(it))).join(" / ")}`),
  ].join("\n");
}

/**
 * Opens a dialog with the scores as text, to copy or share.
 * @param {ScoreTable} table
 */
export function shareScores(table) {
  const box = createDialog("share-sheet", say("sheet.share"));
  fill(find(".body", box), shareField(asText(table), { id: "sheet-text", label: say("sheet.share") }));
  box.showModal();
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
 * Returns the scores as a CSV file.
 * @param {ScoreTable} table
 */
export function asCsv(table) {
  const lines = [
    [say("sheet.column"), ...table.names].map(cell),
    ...table.rows.map(({ deal, points }) => [deal, ...points]),
    [cell(say("sheet.totals")), ...totals(table)],
  ];
  // Without the BOM, Excel garbles Vietnamese.
  return new Blob(["\ufeff", ...lines.map((line) => `${line.join(",")}\r\n`)], { type: "text/csv" });
}
