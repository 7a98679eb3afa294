// Installing the app, and carrying what it keeps to a file and back.

import { button, el, fill } from "../shared/dom.js";
import { VERSION } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { readPrefs } from "../shared/prefs.js";
import { whileHere } from "../shared/screen.js";
import { download } from "../shared/sharing.js";
import { confirm } from "../shared/sheet.js";
import { hasPhrase, say } from "../shared/words.js";
import { allSheets, bringSheetBack, isSheet } from "../sheet/sheets.js";
import { isInstalled, offlineWords, withStatus } from "./notice.js";
import { answer, want } from "./python.js";
import { forgetShown } from "./remembered.js";
import { report, status } from "./status.js";

const MOST_BYTES = 200_000_000;
/** In a backup, the settings are under this key, and each score sheet under this prefix and its id. */
const [SETTINGS, SHEET] = ["chieubai", "chieubai.sheet."];

/** @param {Parameters<typeof answer>} asked */
async function askPython(...asked) {
  want();
  const found = await answer(...asked);
  if (found.code) throw new Error(found.code);
  return found;
}

async function backUp() {
  const sheets = Object.fromEntries((await allSheets()).map((it) => [SHEET + it.id, JSON.stringify(it)]));
  const { file } = await askPython("backUp", JSON.stringify({ [SETTINGS]: localStorage[SETTINGS], ...sheets }));
  download(`chieubai-${new Date().toLocaleDateString("sv")}.zip`, file);
  return "device.saved";
}

/** @param {Record<string, string>} browser */
function sheetsIn(browser) {
  try {
    const sheets = Object.keys(browser).flatMap((key) => (key.startsWith(SHEET) ? [JSON.parse(browser[key])] : []));
    if (sheets.every(isSheet)) return sheets;
  } catch {
    // It is as bad as one of the wrong shape.
  }
  throw new Error("bad_backup");
}

/**
 * Once it is agreed to, it goes on to the end, even if the screen is left.
 * @param {File} file
 */
async function restore(file) {
  if (file.size > MOST_BYTES) throw new Error("backup_too_large");
  const { browser } = await whileHere(() => askPython("restore", file, false));
  const sheets = sheetsIn(browser);
  const question = { title: say("device.replace"), text: say("device.replace.about"), yes: say("device.replace.yes") };
  if (!(await confirm({ ...question, unwise: true }))) return "";
  forgetShown();
  await askPython("restore", file, true);
  try {
    for (const sheet of sheets) if (!(await bringSheetBack(sheet))) throw new Error();
    if (browser[SETTINGS]) localStorage[SETTINGS] = browser[SETTINGS];
  } catch {
    throw new Error("partly");
  }
  readPrefs();
  return "device.restored";
}

function installing() {
  if (isInstalled()) return el("p", {}, say("device.installed"));
  const offer = el("p.buttons");
  const install = () => status.installing?.prompt?.().then(() => report({ installing: null }));
  withStatus(() => fill(offer, status.installing && button(".button.main", {}, install, say("device.install.now"))));
  const ways = ["android", "iphone"].map((it) =>
    el("li", {}, el("strong", {}, say(`device.${it}`)), ` ${say(`device.${it}.how`)}`),
  );
  if (/iPhone|iPad|Macintosh/.test(navigator.userAgent)) ways.reverse();
  return [offer, el("ul", {}, ways, el("li", {}, say("device.chat")))];
}

function backups() {
  const [said, lasting] = [el("p", { id: "backup-note", role: "status" }), el("p.small")];
  const picker = /** @type {HTMLInputElement} */ (
    el("input", { type: "file", accept: ".zip,application/zip", hidden: true })
  );
  let busy = false;

  /** @param {() => Promise<string>} work gives the key of what to say */
  async function attempt(work) {
    if (busy) return;
    busy = true;
    fill(said, say("device.working"));
    await whileHere(work).then(
      (key) => fill(said, key && say(key)),
      ({ name, message }) => {
        const keys = [
          `device.${message}`,
          `refused.${name === "SecurityError" ? "no_storage" : message}`,
          "device.failed",
        ];
        fill(said, el("span.trouble", {}, say(keys.find(hasPhrase) ?? "")));
      },
    );
    [busy, picker.value] = [false, ""];
    said.scrollIntoView({ block: "nearest" });
  }

  picker.addEventListener("change", () => [...(picker.files ?? [])].map((file) => attempt(() => restore(file))));
  whileHere(async () => navigator.storage?.persist?.().catch(() => false)).then((promised) =>
    fill(lasting, say(promised ? "device.lasting" : "device.not_lasting")),
  );
  return [
    el("p", {}, say("device.data.about")),
    el(
      "p.buttons",
      {},
      button(".button", {}, () => attempt(backUp), say("device.save")),
      button(".button", {}, () => picker.click(), say("device.restore")),
      picker,
    ),
    said,
    lasting,
  ];
}

export const open = () =>
  openPage(["phone/device.json"], () => {
    const standing = el("p.house", { id: "app-status", role: "status" });
    withStatus(() => fill(standing, offlineWords()));
    return [
      el(
        "article.sheet",
        {},
        el("h1", {}, say("device")),
        standing,
        el("h2", {}, say("device.install")),
        installing(),
        el("h2", {}, say("device.data")),
        backups(),
        el(
          "p.small",
          {},
          `${say("device.version", { version: VERSION })} `,
          el("a", { href: "/python/licences.txt" }, say("device.licences")),
        ),
      ),
    ];
  });
