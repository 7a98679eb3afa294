// Sends requests about score sheets, and words their refusals. Every request may be sent twice with no harm.

import { hasPhrase, language, say } from "../shared/i18n.js";
import { request } from "../shared/request.js";

/**
 * @typedef {import("../shared/protocol.js").ScoreSheet} Sheet
 * @typedef {import("../shared/protocol.js").SheetRow} Row
 * @typedef {import("../shared/protocol.js").Answers} Answers
 */

/** Other tabs hear the id of each sheet that changes. */
export const sheetChanges = new BroadcastChannel("chieubai.sheets");

/** Returns a random id for a sheet, a row or an edit. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * Posts a request, and returns its answer or its refusal.
 * @template {Extract<keyof Answers, `sheets/${string}`>} Path
 * @param {Path} path
 * @param {import("../shared/protocol.js").Requests[Path]["request"]} [question]
 * @returns {Promise<Answers[Path] | import("../shared/protocol.js").Refused>}
 */
export function askSheets(path, question = {}) {
  // A name that was cut short in the middle of an emoji is not valid Unicode, and would be refused.
  const body = JSON.stringify(question, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
  return request(`/api/${path}`, { body });
}

/**
 * Says why the store refused.
 * @param {{code: string}} refusal
 */
export function reasonFor({ code }) {
  return say([`refused.${code}`, `sheet.why.${code}`].find(hasPhrase) ?? "sheet.why.other");
}

/**
 * Says that a change wasn't saved, and why.
 * @param {{code: string}} refusal
 */
export function notSaved(refusal) {
  return `${say("sheet.not_kept")} ${reasonFor(refusal)}`;
}

/**
 * Returns the label that tells a copy from the sheet that it was made from, or "" for an original.
 * @param {{id: string, copied_at: number | null}} sheet
 */
export function copyLabel({ id, copied_at }) {
  if (copied_at === null) return "";
  const day = new Date(copied_at).toLocaleDateString(language, { dateStyle: "medium" });
  return say("sheet.copy", { count: Number(id.split("-")[1]), day });
}

/**
 * Returns each player's total points.
 * @param {Sheet} sheet
 */
export function totals({ names, rows }) {
  return names.map((_, seat) => rows.reduce((sum, { points }) => sum + points[seat], 0));
}
