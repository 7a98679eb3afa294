// Has the service worker cache the app's files, so that it works offline.

import { address } from "../shared/navigation.js";
import { status, statusEvents, updateStatus } from "./app-status.js";

const RETRY_MS = 4000;
const STALL_MS = 15_000;

/**
 * Resolves once the first screen is open, or can get no further without Python. Until then it has the network to
 * itself.
 */
const firstScreenLoaded = new Promise((resolve) => {
  addEventListener("screenopened", resolve, { once: true });
  statusEvents.addEventListener("change", () => status.waitingRequests && resolve(null));
});

/**
 * Resolves once the files that start Python are cached, or it is known that they can't be. Python then starts, from
 * wherever they are.
 * @param {Promise<unknown>} networkIsFree the other files are fetched after this
 */
export async function cacheAppFiles(networkIsFree) {
  const workers = navigator.serviceWorker;
  if (!workers) return updateStatus({ offline: "unavailable" }); // plain http, or a private window
  workers.addEventListener(
    "message",
    ({ data }) => (data.updateFailed || status.offline !== "ready") && updateStatus(data),
  );
  workers.startMessages();
  if (workers.controller) return void networkIsFree.then(() => cacheTheRest(workers));
  await firstScreenLoaded;
  updateStatus({ offline: "downloading" });
  if (await retryUntilCached(() => install(workers))) networkIsFree.then(() => cacheTheRest(workers));
  // When WebKit's network process dies, a page that was loaded before its service worker is cut off from it, and so
  // from every file if there is no signal. Only a reload fixes that. It happens when a screen is being opened, or
  // Hard is about to think, so nothing is lost.
  addEventListener("unreachable", () => status.offline === "ready" && location.reload());
}

/** @param {ServiceWorkerContainer} workers */
async function cacheTheRest(workers) {
  // It is looked up afresh each time, since WebKit forgets the old one when its network process dies.
  const refill = async () => {
    const active = (await workers.getRegistration(address("/")).catch(() => null))?.active;
    return Boolean(active && (await refillCache(active)));
  };
  if (await retryUntilCached(refill)) updateStatus({ offline: "ready" });
}

/**
 * Repeats an attempt until it works or can't, and resolves to whether it worked.
 * @param {() => Promise<boolean>} attempt
 */
async function retryUntilCached(attempt) {
  while (!(await Promise.race([attempt(), stalled()]))) {
    if (["no_room", "unavailable", "altered"].includes(status.offline)) return false;
    updateStatus({ offline: "interrupted" });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return true;
}

/** Resolves once the download stops moving. A service worker that dies with WebKit's network process sends no word. */
async function stalled() {
  for (let before = -1; before !== status.downloaded; ) {
    before = status.downloaded;
    await new Promise((resolve) => setTimeout(resolve, STALL_MS));
  }
  return false;
}

/**
 * Asks the service worker to fetch any file that it lacks, and resolves to whether it has them all.
 * @param {ServiceWorker} worker
 * @returns {Promise<boolean>}
 */
function refillCache(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("refill", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/**
 * Registers the service worker, and resolves to whether it became active.
 * @param {ServiceWorkerContainer} workers
 */
async function install(workers) {
  const registration = await workers.register(address("/sw.js")).catch(({ name }) => {
    if (name !== "TypeError") updateStatus({ offline: "unavailable" }); // a TypeError is the network's fault
  });
  if (!registration) return false;
  if (registration.active?.state === "activated") return true; // a forced reload bypassed it
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  if (!worker) return false;
  // It claims the open pages as it activates, so by then they are served from its cache.
  return new Promise((resolve) => {
    const check = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state === "activated");
    worker.addEventListener("statechange", check);
    check();
  });
}
