import { addDefaults, classWhile, prefs } from "../../web/shared/prefs.js";

addDefaults({ tusacGrouped: true, labels: true, vietnameseNames: false, marks: true, helps: true, skipUseless: false });
classWhile("no-labels", () => !prefs.labels);
classWhile("no-marks", () => !prefs.marks);
classWhile("vietnamese-names", () => Boolean(prefs.vietnameseNames));

export { prefs };
