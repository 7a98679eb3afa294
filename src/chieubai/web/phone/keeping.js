// Having the app's files kept on the device, by the service worker.

import { address } from "../shared/address.js";
import { report, status } from "./status.js";

const RETRY_MS = 4000;

/** Resolves once the files are kept, or are known not to be keepable. Python then starts, from wherever they are. */
export async function keepFiles() {
  const workers = navigator.serviceWorker;
  if (!workers) return report({ offline: "unavailable" }); // plain http, or a private window
  workers.addEventListener("message", ({ data }) => status.offline === "ready" || report(data));
  workers.startMessages();
  const { controller } = workers;
  if (controller) return void untilKept(() => mend(controller));
  // The first screen has the network to itself.
  await new Promise((resolve) => addEventListener("screenopened", resolve, { once: true }));
  report({ offline: "downloading" });
  await untilKept(() => install(workers));
}

/** @param {() => Promise<boolean>} attempt */
async function untilKept(attempt) {
  while (!(await attempt())) {
    if (["no_room", "unavailable", "altered"].includes(status.offline)) return;
    report({ offline: "interrupted" });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  report({ offline: "ready" });
}

/**
 * Has it fetch any file that it has lost.
 * @param {ServiceWorker} worker
 * @returns {Promise<boolean>}
 */
function mend(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("mend", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** @param {ServiceWorkerContainer} workers */
async function install(workers) {
  const controlled = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  const registration = await workers.register(address("/sw.js")).catch(({ name }) => {
    if (name !== "TypeError") report({ offline: "unavailable" }); // which is the network's
  });
  if (!registration) return false;
  if (registration.active?.state === "activated") return mend(registration.active); // a forced reload has gone round it
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  const failed = new Promise((resolve) =>
    worker
      ? worker.addEventListener("statechange", () => worker.state === "redundant" && resolve(false))
      : resolve(false),
  );
  return Boolean(await Promise.race([controlled, failed]));
}
