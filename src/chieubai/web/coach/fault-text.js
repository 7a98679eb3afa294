// Words a fault in typed cards, or in a record, in the player's language.

import { GAMES, gameFiles } from "../shared/app-config.js";
import { fillBlanks, language, localise, say } from "../shared/i18n.js";
import { request } from "../shared/request.js";

/** @typedef {import("../shared/protocol.js").RecordWarning | import("../shared/protocol.js").FaultyRecord} Fault */

/**
 * Returns a function that words a fault in the player's language. The server words it in English.
 * @param {boolean} anyFault if there is none, no game's wording is fetched
 */
export async function loadFaultText(anyFault) {
  const all = new Set(["coach/faults.vi.json", ...GAMES.flatMap(({ name }) => gameFiles(name, "faults.vi.json"))]);
  const files = anyFault && language === "vi" ? [...all] : [];
  const faults = Object.assign({}, ...(await Promise.all(files.map((file) => request(`/web/${file}`)))));
  return (/** @type {Fault} */ fault) => {
    if (fault.code === "bad_link") return say("coach.bad_link");
    if (fault.code in faults) return fillBlanks(localise({ vi: faults[fault.code] }), fault.details);
    return "error" in fault ? fault.error : fault.message;
  };
}
