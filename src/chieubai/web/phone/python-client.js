// Starts the worker that runs Python, and sends it the page's calls. The worker starts once, and outlasts every screen.

import { onLeave } from "../shared/screen-lifetime.js";
import { status, updateStatus } from "./app-status.js";
import { cacheAppFiles } from "./offline-cache.js";
import { storage } from "./page-storage.js";
import { savePreRestoreBackup } from "./pre-restore-backups.js";
import { Channels } from "./worker-channels.js";

/** @type {Promise<Worker>} */
const started = cacheAppFiles().then(
  () =>
    new Promise((resolve) => {
      updateStatus({ python: "starting" });
      const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
      worker.onerror = () => status.python === "running" || updateStatus({ python: "failed" });
      worker.onmessage = ({ data }) => {
        if (data.id) return channels.receive(data);
        if (data === "unreachable") return dispatchEvent(new Event(data));
        updateStatus({ python: data });
        if (data === "running") resolve(worker);
      };
    }),
);

const channels = new Channels(
  "page",
  (packet) => started.then((worker) => worker.postMessage(packet)),
  async (channel, name, args) => {
    channel.close();
    channel.send(await Reflect.get({ ...storage, savePreRestoreBackup }, name)(...args));
  },
);

/**
 * Connects to a table. What is sent before Python has started waits for it.
 * @param {string} path
 */
export function connectToTable(path) {
  return channels.call("connectToTable", path);
}

/**
 * Runs one of the `CALLS` in `python-worker.js`, and returns its answer.
 * @param {string} name
 * @param {...unknown} args
 * @returns {Promise<any>}
 */
export async function callPython(name, ...args) {
  const found = await channels.request(name, ...args);
  return typeof found === "string" ? JSON.parse(found) : found;
}

/** Records that the current screen is waiting for Python to start, so that the banner says so. */
export function markWaiting() {
  if (status.python === "running") return;
  updateStatus({ waitingRequests: status.waitingRequests + 1 });
  onLeave(() => updateStatus({ waitingRequests: status.waitingRequests - 1 }));
}

/**
 * Answers a request for a route under /api, as the server would.
 * @param {string} path under /api
 * @param {string | Blob} [body]
 */
export function ask(path, body) {
  const { pathname, searchParams } = new URL(path, location.href);
  const name = pathname.slice("/api/".length);
  if (name !== "tables") markWaiting(); // the home page is drawn without waiting
  if (body instanceof Blob) return callPython("importRecords", body);
  return body === undefined
    ? callPython("use", name, JSON.stringify(Object.fromEntries(searchParams)))
    : callPython("ask", name, body);
}
