// Looks for new versions of the app. One is downloaded whole behind the old one, and takes over between deals.

import { VERSION } from "../shared/app-config.js";
import { address, pathOf } from "../shared/navigation.js";
import { status, statusEvents, updateStatus } from "./app-status.js";
import { lastTables } from "./last-table-state.js";

const FIRST_LOOK_MS = 15_000;
const LOOK_EVERY_MS = 3600_000;
const CATCH_UP_EVERY_MS = 15_000;

const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let lookedAt = Date.now();
let caughtUpAt = 0;
/** Whether a new version should take over at once, since people on that version are waiting. */
let urgent = false;

/** Lets a waiting version take over, which reloads every tab. Call it only when nothing would be interrupted. */
export function applyUpdate() {
  if (workers?.controller) registration?.waiting?.postMessage("take over");
}

function applyIfIdle() {
  // If the site changed before this version's last files came, Hard can't play until the next version takes over.
  if (urgent || status.offline === "altered") return applyUpdate();
  if (pathOf() === "/" && !lastTables().own.some(({ in_hand }) => in_hand)) applyUpdate();
}

/** Reports a failed update that the new service worker couldn't explain, since it didn't start or was stopped. */
function reportFailure() {
  updateStatus({ updateFailed: status.updateFailed || "interrupted" });
}

function reportWaiting() {
  updateStatus({ updateWaiting: Boolean(workers.controller && registration?.waiting) });
  applyIfIdle();
}

function followDownload() {
  const installing = registration?.installing;
  if (!installing) return;
  const ended = () => (installing.state === "redundant" && !registration?.waiting ? reportFailure() : reportWaiting());
  installing.addEventListener("statechange", ended, { once: true });
}

/**
 * Asks the browser to check for a new version. Being offline is no failure, so it first checks that the site answers.
 */
async function lookForUpdate() {
  lookedAt = Date.now();
  const site = await fetch(address("/sw.js"), { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (!site?.ok || !registration) return;
  // Chromium ignores a check while the last download is still ending, even if that one has failed.
  const { installing } = registration;
  if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
  await registration.update().then(() => registration?.installing || updateStatus({ updateFailed: "" }), reportFailure);
}

/**
 * Brings this page up to date at once, if the site has another version. A guest and a host who find that they differ
 * both call this, so the site decides which is the older. A shared table is saved at every move, so nothing is lost.
 */
export async function catchUpWithSite() {
  if (Date.now() - caughtUpAt < CATCH_UP_EVERY_MS) return;
  caughtUpAt = Date.now();
  try {
    const site = await fetch(address("/version.txt"), { cache: "no-store" });
    if (!site.ok || (await site.text()) === VERSION) return;
    if (!workers?.controller) return await reloadUncached();
    urgent = true;
    applyUpdate();
    await lookForUpdate();
  } catch {
    // The site can't be reached. The guest's next hello brings another try.
  }
}

/** Reloads a page that has no service worker. The browser's own cache may hold old files, so those are checked first. */
async function reloadUncached() {
  // A site in the middle of an update may have a new version's number and the old pages.
  if (performance.now() < CATCH_UP_EVERY_MS && reloadedJustNow()) return;
  /** @type {string[]} */
  const files = await (await fetch(address("/files.json"), { cache: "no-store" })).json();
  const check = async (/** @type {string} */ file) => (await fetch(address(`/${file}`), { cache: "no-cache" })).blob();
  await Promise.all(files.filter((file) => /^(web|api|vendor)\/.*\.(js|css|json)$/.test(file)).map(check));
  location.reload();
}

function reloadedJustNow() {
  return performance.getEntriesByType("navigation").some((it) => Reflect.get(it, "type") === "reload");
}

workers?.ready.then((ready) => {
  registration = ready;
  ready.addEventListener("updatefound", followDownload);
  followDownload();
  reportWaiting();
});

let controlled = Boolean(workers?.controller);
// The browser looks too when a page loads, but tells nobody if the new service worker won't start.
if (controlled) setTimeout(lookForUpdate, FIRST_LOOK_MS);
workers?.addEventListener("controllerchange", () => {
  if (controlled) location.reload();
  controlled = true;
});
addEventListener("screenopened", applyIfIdle);
statusEvents.addEventListener("change", function onceAltered() {
  if (status.offline !== "altered") return;
  statusEvents.removeEventListener("change", onceAltered);
  applyIfIdle();
  lookForUpdate();
});
addEventListener("online", () => status.updateFailed && lookForUpdate());
// An installed app may stay open for weeks.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && (status.updateFailed || Date.now() - lookedAt >= LOOK_EVERY_MS)) lookForUpdate();
});
