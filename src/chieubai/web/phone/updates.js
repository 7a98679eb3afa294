// A new version is downloaded whole behind the old one. It takes over only between deals.

import { pathOf } from "../shared/address.js";
import { lastTables } from "./remembered.js";
import { report } from "./status.js";

const LOOK_EVERY_MS = 3600_000;

const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let lookedAt = Date.now();

/** Called when nothing would be interrupted. Every tab then reloads. */
export function takeUpdate() {
  if (workers?.controller) registration?.waiting?.postMessage("take over");
}

function takeIfIdle() {
  if (pathOf() === "/" && !lastTables().own.some(({ in_hand }) => in_hand)) takeUpdate();
}

function notice() {
  report({ updateWaiting: Boolean(workers.controller && registration?.waiting) });
  registration?.installing?.addEventListener("statechange", notice, { once: true });
  takeIfIdle();
}

workers?.ready.then((ready) => {
  registration = ready;
  ready.addEventListener("updatefound", notice);
  notice();
});

let controlled = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  if (controlled) location.reload();
  controlled = true;
});
addEventListener("screenopened", takeIfIdle);
// The browser looks only when a page loads, and an installed app may stay open for weeks.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || Date.now() - lookedAt < LOOK_EVERY_MS) return;
  lookedAt = Date.now();
  registration?.update().catch(() => {});
});
