// Starts the worker that runs Python, and sends it the page's calls. The worker starts once, and outlasts every screen.

import { onLeave } from "../shared/screen-lifetime.js";
import { status, statusEvents, updateStatus } from "./app-status.js";
import { isGuestAddress } from "./guest-address.js";
import { saveGuestDeals } from "./guest-deals.js";
import { cacheAppFiles } from "./offline-cache.js";
import { storage } from "./page-storage.js";
import { savePreRestoreBackup } from "./pre-restore-backups.js";
import { Channels } from "./worker-channels.js";

/** No screen may wait for one of these before it opens, since the first download would then never begin. */
const DRAWN_WITHOUT_WAITING = ["tables", "coach/today", "coach/daily_tasks"];
const ABOUT_PAST_DEALS = /^coach\/(deals|export|progress|puzzles|frames)$/;

/** A guest at another phone's table needs no Python, so nothing is downloaded until this is called. */
let wantPython = () => {};
/** @type {Promise<void>} */
const wanted = new Promise((resolve) => {
  wantPython = resolve;
});
if (!isGuestAddress()) wantPython();
addEventListener("screenopened", () => isGuestAddress() || wantPython());

/** @type {Set<import("./worker-channels.js").Channel>} the tables that have yet to be sent anything */
const opening = new Set();
/** Resolves once Python has started and any table has its cards, or either is held up. They download first. */
const networkIsFree = new Promise((resolve) => {
  addEventListener("unreachable", resolve);
  statusEvents.addEventListener("change", () => {
    if (status.python === "failed" || (status.python === "running" && !opening.size)) resolve(null);
  });
});

/** @type {Promise<Worker>} */
const started = wanted
  .then(() => cacheAppFiles(networkIsFree))
  .then(
    () =>
      new Promise((resolve) => {
        updateStatus({ python: "starting" });
        const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
        worker.onerror = () => status.python === "running" || updateStatus({ python: "failed" });
        worker.onmessage = ({ data }) => {
          if (data.id) return channels.receive(data);
          if (data === "unreachable") return dispatchEvent(new Event(data));
          if (typeof data === "object") return updateStatus(data);
          updateStatus({ python: data });
          if (data === "running") resolve(worker);
        };
      }),
  );

const channels = new Channels(
  "page",
  (packet) => {
    wantPython();
    started.then((worker) => worker.postMessage(packet));
  },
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
  const channel = channels.call("connectToTable", path);
  opening.add(channel);
  channel.heardFrom.then(() => opening.delete(channel) && updateStatus({}));
  return channel;
}

/**
 * Connects a guest to the table that this page is hosting. Its channel gives a list of replies at a time.
 * @param {string} code that of the guest's invitation
 * @param {string} key
 * @param {string} name
 */
export function admitGuest(code, key, name) {
  return channels.call("admitGuest", code, key, name);
}

/** Adds the deals that were played as a guest to Past deals. */
export function addGuestDeals() {
  return saveGuestDeals((deal) => callPython("addGuestDeal", deal));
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

/** Records that the current screen needs Python, so that the banner says what that is waiting for. */
export function markWaiting() {
  if (status.python === "running" && status.offline === "ready") return;
  updateStatus({ waitingRequests: status.waitingRequests + 1 });
  onLeave(() => updateStatus({ waitingRequests: status.waitingRequests - 1 }));
}

/**
 * Answers a request for a route under /api, as the server would.
 * @param {string} path under /api
 * @param {string | Blob} [body]
 */
export async function ask(path, body) {
  const { pathname, searchParams } = new URL(path, location.href);
  const name = pathname.slice("/api/".length);
  if (!DRAWN_WITHOUT_WAITING.includes(name)) markWaiting();
  wantPython();
  await networkIsFree;
  if (ABOUT_PAST_DEALS.test(name)) await addGuestDeals();
  if (body instanceof Blob) return callPython("importRecords", body);
  return body === undefined
    ? callPython("use", name, JSON.stringify(Object.fromEntries(searchParams)))
    : callPython("ask", name, body);
}
