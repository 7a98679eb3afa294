// Draws bar charts.

import { el } from "../shared/dom.js";
import { language } from "../shared/i18n.js";

/** @typedef {string | (string | HTMLElement)[]} RowName */

/**
 * Formats a chance as a percentage, with more digits for a small one.
 * @param {number} chance
 */
export function percent(chance) {
  const digits = chance && chance < 0.01 ? { maximumSignificantDigits: 3 } : { minimumFractionDigits: 2 };
  return chance.toLocaleString(language, { style: "percent", ...digits });
}

/**
 * Draws a bar chart that is also a table, so that it can be read aloud.
 * @param {string} caption
 * @param {string[]} headings the rows' first, then one for each series
 * @param {[RowName, ...number[]][]} rows
 * @param {(value: number) => string} format
 */
export function barChart(caption, headings, rows, format = percent) {
  const most = Math.max(...rows.flatMap(([, ...values]) => values), Number.MIN_VALUE);
  const bar = (/** @type {number} */ value, /** @type {number} */ series) =>
    el(`td.series-${series}`, {}, el("span.bar", { "--share": value / most }), format(value));
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...values]) => el("tr", {}, el("th", { scope: "row" }, name), values.map(bar)));
  const longest = Math.max(...rows.flatMap(([, ...values]) => values.map((value) => format(value).length)));
  const parts = [el("caption", {}, caption), el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)];
  return el("table.chart", { "--figure": `${longest}ch` }, parts);
}
