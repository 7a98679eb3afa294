import { addDefaults, classWhile, prefs } from "../../web/shared/prefs.js";
import { respell } from "../../web/shared/words.js";

addDefaults({
  tusacGrouped: true,
  labels: true,
  vietnameseNames: false,
  marks: true,
  helps: true,
  skipUseless: false,
  chot: false,
});
classWhile("no-labels", () => !prefs.labels);
classWhile("no-marks", () => !prefs.marks);
classWhile("vietnamese-names", () => Boolean(prefs.vietnameseNames));
respell((text) => (prefs.chot && !text.includes("Chốt") ? text.replaceAll("Tốt", "Chốt") : text));

export { prefs };
