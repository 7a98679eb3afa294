// Adds Tứ Sắc's own preferences, and applies those that change how cards look and are named.

import { respell } from "../../web/shared/i18n.js";
import { addDefaults, prefs, syncRootClass } from "../../web/shared/prefs.js";

addDefaults({
  tusacGrouped: true,
  labels: true,
  vietnameseNames: false,
  marks: true,
  helps: true,
  skipUseless: false,
  chot: false,
  calls: true,
});
syncRootClass("no-labels", () => !prefs.labels);
syncRootClass("no-marks", () => !prefs.marks);
syncRootClass("vietnamese-names", () => Boolean(prefs.vietnameseNames));
respell((text) => (prefs.chot && !text.includes("Chốt") ? text.replaceAll("Tốt", "Chốt") : text));

export { prefs };

/**
 * Returns whether to show the rubbish, lệnh, waits and unseen cards. A shared table's host may have turned them off.
 * @param {{helps_off?: boolean}} state
 */
export function showsHelps(state) {
  return Boolean(prefs.helps) && !state.helps_off;
}
