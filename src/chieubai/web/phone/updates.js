// Looks for new versions of the app. One is downloaded whole behind the old one, and takes over only between deals.

import { address, pathOf } from "../shared/navigation.js";
import { status, updateStatus } from "./app-status.js";
import { lastTables } from "./last-table-state.js";

const FIRST_LOOK_MS = 15_000;
const LOOK_EVERY_MS = 3600_000;

const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let lookedAt = Date.now();

/** Lets a waiting version take over, which reloads every tab. Call it only when nothing would be interrupted. */
export function applyUpdate() {
  if (workers?.controller) registration?.waiting?.postMessage("take over");
}

function applyIfIdle() {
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
  await registration.update().then(() => registration?.installing || updateStatus({ updateFailed: "" }), reportFailure);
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
addEventListener("online", () => status.updateFailed && lookForUpdate());
// An installed app may stay open for weeks.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && (status.updateFailed || Date.now() - lookedAt >= LOOK_EVERY_MS)) lookForUpdate();
});
