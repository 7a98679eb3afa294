// Installing the app, and carrying what it keeps to a file and back.

import { button, el, fill } from "../shared/dom.js";
import { VERSION } from "../shared/games.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { openPage } from "../shared/page.js";
import { readPrefs } from "../shared/prefs.js";
import { whileHere } from "../shared/screen.js";
import { download } from "../shared/sharing.js";
import { confirm } from "../shared/sheet.js";
import { dayAndTime, hasPhrase, say } from "../shared/words.js";
import { migrateSheets } from "../sheet/migrate.js";
import { isInstalled, offlineWords, withStatus } from "./notice.js";
import { openInBrowserAdvice } from "./open-in-browser.js";
import { answer, want } from "./python.js";
import { forgetShown } from "./remembered.js";
import { allSetAside, dropSetAside, readSetAside } from "./set-aside.js";
import { report, status } from "./status.js";

const MOST_BYTES = 200_000_000;
/** The settings are under this key, in localStorage and in a backup. */
const SETTINGS = "chieubai";

/** @param {Parameters<typeof answer>} asked */
async function askPython(...asked) {
  want();
  const found = await answer(...asked);
  if (found.code) throw new Error(found.code);
  return found;
}

/**
 * @param {number} at when it was made
 * @param {Blob} file
 * @returns {string} what to say
 */
function saveBackup(at, file) {
  return download(`chieubai-${new Date(at).toLocaleDateString("sv")}.zip`, file) ? say("device.saved") : "";
}

function settings() {
  return { [SETTINGS]: localStorage[SETTINGS] ?? "{}" };
}

async function backUp() {
  // One that the store has no room for goes in the file beside the database.
  const sheets = (await migrateSheets())
    .filter(({ code }) => code !== "bad_message")
    .map(({ sheet }) => [`chieubai.sheet.${sheet.id}`, JSON.stringify(sheet)]);
  const browser = { ...settings(), ...Object.fromEntries(sheets) };
  const { file } = await askPython("backUp", JSON.stringify(browser));
  return saveBackup(Date.now(), file);
}

/**
 * Once it is agreed to, it goes on to the end, even if the screen is left.
 * @param {Blob} file
 */
async function restore(file) {
  if (file.size > MOST_BYTES) throw new Error("backup_too_large");
  await migrateSheets(); // so that those here keep their ids, and the file's are the copies
  const { here, deals_lacking: count } = await whileHere(() => askPython("checkBackup", file));
  const text = `${count ? say("device.replace.lacks", { count }) : ""} ${say(`device.replace.${here}`)}`.trim();
  if (!(await confirm({ title: say("device.replace"), text, yes: say("device.replace.yes"), unwise: true }))) return "";
  forgetShown();
  const { browser, kept_both } = await askPython("restore", file, JSON.stringify(settings()));
  let outcome = "device.restored";
  try {
    if (browser[SETTINGS]) localStorage[SETTINGS] = browser[SETTINGS];
  } catch {
    outcome = "device.partly";
  }
  readPrefs();
  return kept_both ? `${say(outcome)} ${say("device.kept_both", { count: kept_both })}` : say(outcome);
}

/**
 * Lists what restores have replaced, each with the ways to get it back.
 * @param {(work: () => Promise<string>) => void} attempt
 */
async function earlierData(attempt) {
  const items = (await allSetAside().catch(() => [])).map((at) => {
    const when = dayAndTime(at / 1000);
    const save = async () => saveBackup(at, await readSetAside(at));
    const drop = async () => {
      const question = { title: say("device.earlier.ask"), text: say("device.earlier.about", { when }) };
      if (await confirm({ ...question, yes: say("device.earlier.delete"), unwise: true })) await dropSetAside(at);
      return "";
    };
    const actions = { back: async () => restore(await readSetAside(at)), save, delete: drop };
    return el(
      "div.earlier",
      {},
      el("p", {}, say("device.earlier.at", { when })),
      el(
        "p.buttons",
        {},
        Object.entries(actions).map(([key, work]) =>
          button(".button", {}, () => attempt(work), say(`device.earlier.${key}`)),
        ),
      ),
    );
  });
  return items.length ? [el("h2", {}, say("device.earlier")), ...items] : [];
}

function installing() {
  if (CHAT_APP) return openInBrowserAdvice();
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
  const earlier = el("div");
  const listEarlier = () => whileHere(() => earlierData(attempt)).then((parts) => fill(earlier, parts));
  let busy = false;

  /** @param {() => Promise<string>} work gives what to say */
  async function attempt(work) {
    if (busy) return;
    busy = true;
    fill(said, say("device.working"));
    await whileHere(work).then(
      (words) => fill(said, words),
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
    listEarlier();
  }

  listEarlier();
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
    earlier,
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
