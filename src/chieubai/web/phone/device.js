// Draws /device: installing the app, backing it up to a file, and restoring from one.

import { migrateSheets } from "../scoresheet/migrate.js";
import { VERSION } from "../shared/app-config.js";
import { confirm } from "../shared/dialog.js";
import { button, el, fill } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { dayAndTime, hasPhrase, say } from "../shared/i18n.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { readPrefs } from "../shared/prefs.js";
import { whileOnScreen } from "../shared/screen-lifetime.js";
import { download } from "../shared/sharing.js";
import { openPage } from "../shared/text-page.js";
import { status, updateStatus } from "./app-status.js";
import { clearLastStates } from "./last-table-state.js";
import { openInBrowserAdvice } from "./open-in-browser.js";
import { deletePreRestoreBackup, listPreRestoreBackups, readPreRestoreBackup } from "./pre-restore-backups.js";
import { addGuestDeals, callPython, markWaiting } from "./python-client.js";
import { isInstalled, offlineStatus, onStatusChange } from "./status-banner.js";

const MAX_BYTES = 200_000_000;
/** The settings are under this key, in localStorage and in a backup. */
const SETTINGS = "chieubai";

/** @param {Parameters<typeof callPython>} asked */
async function askPython(...asked) {
  markWaiting();
  const found = await callPython(...asked);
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
  markWaiting();
  await addGuestDeals();
  // A sheet that the store has no room for goes in the file beside the database.
  const sheets = (await migrateSheets())
    .filter(({ code }) => code !== "bad_message")
    .map(({ sheet }) => [`chieubai.sheet.${sheet.id}`, JSON.stringify(sheet)]);
  const browser = { ...settings(), ...Object.fromEntries(sheets) };
  const { file } = await askPython("backUp", JSON.stringify(browser));
  return saveBackup(Date.now(), file);
}

/**
 * Replaces this device's data with a backup's, after asking. Once confirmed it runs to the end, even if the screen is
 * left.
 * @param {Blob} file
 */
async function restore(file) {
  if (file.size > MAX_BYTES) throw new Error("backup_too_large");
  await migrateSheets(); // so that those here keep their ids, and the file's are the copies
  const { here, deals_lacking: count } = await whileOnScreen(() => askPython("checkBackup", file));
  const text = `${count ? say("device.replace.lacks", { count }) : ""} ${say(`device.replace.${here}`)}`.trim();
  if (!(await confirm({ title: say("device.replace"), text, yes: say("device.replace.yes"), unwise: true }))) return "";
  clearLastStates();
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
 * Lists the data that restores have replaced, each with buttons to bring it back, save it or delete it.
 * @param {(work: () => Promise<string>) => void} attempt
 */
async function preRestoreSection(attempt) {
  const items = (await listPreRestoreBackups().catch(() => [])).map((at) => {
    const when = dayAndTime(at / 1000);
    const save = async () => saveBackup(at, await readPreRestoreBackup(at));
    const drop = async () => {
      const question = { title: say("device.earlier.ask"), text: say("device.earlier.about", { when }) };
      if (await confirm({ ...question, yes: say("device.earlier.delete"), unwise: true }))
        await deletePreRestoreBackup(at);
      return "";
    };
    const actions = { back: async () => restore(await readPreRestoreBackup(at)), save, delete: drop };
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

function installSection() {
  if (CHAT_APP) return openInBrowserAdvice();
  if (isInstalled()) return el("p", {}, say("device.installed"));
  const offer = el("p.buttons");
  const install = () => status.installOffer?.prompt?.().then(() => updateStatus({ installOffer: null }));
  onStatusChange(() =>
    fill(offer, status.installOffer && button(".button.main", {}, install, say("device.install.now"))),
  );
  const ways = Object.entries({ android: icon("more"), iphone: icon("share") }).map(([it, picture]) =>
    el("li", {}, picture, el("span", {}, el("strong", {}, say(`device.${it}`)), ` ${say(`device.${it}.how`)}`)),
  );
  if (/iPhone|iPad|Macintosh/.test(navigator.userAgent)) ways.reverse();
  return [offer, el("ul.install-ways", {}, ways, el("li", {}, icon("globe"), say("device.chat")))];
}

function backupSection() {
  const [statusLine, persistenceLine] = [el("p", { id: "backup-note", role: "status" }), el("p.small")];
  const picker = /** @type {HTMLInputElement} */ (
    el("input", { type: "file", accept: ".zip,application/zip", hidden: true })
  );
  const earlier = el("div");
  const listEarlier = () => whileOnScreen(() => preRestoreSection(attempt)).then((parts) => fill(earlier, parts));
  let busy = false;

  /** @param {() => Promise<string>} work gives what to say */
  async function attempt(work) {
    if (busy) return;
    busy = true;
    fill(statusLine, say("device.working"));
    await whileOnScreen(work).then(
      (words) => fill(statusLine, words),
      ({ name, message }) => {
        const keys = [
          `device.${message}`,
          `refused.${name === "SecurityError" ? "no_storage" : message}`,
          "device.failed",
        ];
        fill(statusLine, el("span.error", {}, say(keys.find(hasPhrase) ?? "")));
      },
    );
    [busy, picker.value] = [false, ""];
    statusLine.scrollIntoView({ block: "nearest" });
    listEarlier();
  }

  listEarlier();
  picker.addEventListener("change", () => [...(picker.files ?? [])].map((file) => attempt(() => restore(file))));
  whileOnScreen(async () => navigator.storage?.persist?.().catch(() => false)).then((promised) =>
    fill(persistenceLine, say(promised ? "device.lasting" : "device.not_lasting")),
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
    statusLine,
    persistenceLine,
    earlier,
  ];
}

export const open = () =>
  openPage(["phone/device.json"], () => {
    const offlineLine = el("p.house", { id: "app-status", role: "status" });
    onStatusChange(() => fill(offlineLine, offlineStatus()));
    return [
      el(
        "article.sheet",
        {},
        el("h1", {}, say("device")),
        offlineLine,
        el("h2", {}, say("device.install")),
        installSection(),
        el("h2", {}, say("device.data")),
        backupSection(),
        el(
          "p.small",
          {},
          `${say("device.version", { version: VERSION })} `,
          el("a", { href: "/python/licences.txt" }, say("device.licences")),
        ),
      ),
    ];
  });
