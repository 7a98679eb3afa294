// Draws the line graphs of reviews and progress.

import { el } from "../shared/dom.js";
import { drawing } from "../shared/drawings.js";
import { formatNumber } from "../shared/i18n.js";

/**
 * Draws a line through some values, with a horizontal rule at each of `levels`.
 * @param {string} label what it shows, for those who can't see it
 * @param {number[]} values
 * @param {{levels?: number[], names?: string[], marks?: string[], here?: number, pick?: (index: number) => void}} options
 *   `marks` names a class for each point, and `names` labels the levels in place of a scale
 */
export function lineGraph(label, values, { levels = [0], names = [], marks = [], here = -1, pick } = {}) {
  const [low, high] = [Math.min(...levels, ...values), Math.max(...levels, ...values)];
  const x = (/** @type {number} */ index) => (100 * index) / Math.max(1, values.length - 1);
  const y = (/** @type {number} */ value) => 100 - (100 * (value - low)) / (high - low || 1);
  const line = drawing(
    "lines",
    { d: levels.map((level) => `M0 ${y(level)}H100`).join(""), class: "level" },
    {
      d: values.length ? `M${values.map((value, index) => `${x(index)} ${y(value)}`).join("L")}` : "M0 0",
      class: "trace",
    },
  );
  line.setAttribute("preserveAspectRatio", "none");
  const dots = marks.map((mark, index) =>
    el(`i.${mark}.${index === here ? "here" : ""}`, { "--x": `${x(index)}%`, "--y": `${y(values[index])}%` }),
  );
  const scale = [high, low].map((value) => el("span", {}, high > low && formatNumber(Math.round(value) || 0)));
  const plot = el(
    `div.plot.${pick ? "pickable" : ""}`,
    {},
    line,
    dots,
    names.map((name, index) => el("span", { "--y": `${y(levels[index])}%` }, name)),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    pick?.(Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * (values.length - 1)));
  });
  return el("div.graph", { role: "img", "aria-label": label }, !names.length && el("div.scale", {}, scale), plot);
}
