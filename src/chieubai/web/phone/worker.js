// The worker that runs Python. Each of the page's calls comes with a channel for its answers.

import { Channels } from "./channels.js";
import { startPython } from "./runtime.js";
import { shelf } from "./shelf.js";

/** @typedef {import("./channels.js").Channel} Channel */

const CLEAR_AFTER_MS = 60_000;
const FAULT = JSON.stringify({ type: "refused", code: "fault" });

const tabs = new BroadcastChannel("chieubai");
const page = new Channels("worker", (packet) => postMessage(packet), obey);
/** @type {Set<Channel>} */
const tables = new Set();
/** @type {any} */
let pyodide;
/** @type {any} the `App` of `phone/app.py` */
let app;
/** The game changes hands one step at a time. */
let handing = Promise.resolve();
let uploads = 0;
/** How many writes have been refused because another tab has the game. */
let refusedWrites = 0;

/** @type {Parameters<typeof shelf>[1]} */
const storage = {
  load: () => page.request("load"),
  async keep(changed, count) {
    const refusal = await page.request("keep", changed, count);
    if (refusal === "other_tab") refusedWrites++;
    return refusal;
  },
};

function stepAside() {
  for (const channel of tables) {
    channel.send(JSON.stringify({ type: "refused", code: "other_tab" }));
    channel.send("");
  }
  return app.step_aside();
}

/** Drops what Python has loaded, if another tab has written since. */
function catchUp() {
  handing = handing.then(async () => (await page.request("isStale")) && stepAside());
  return handing;
}

/** Takes the game from any other tab that has it. */
function own() {
  handing = handing.then(async () => {
    const { taken, stale } = await page.request("claim");
    if (!taken) return;
    tabs.postMessage("claimed");
    if (stale || tables.size) await stepAside();
  });
  return handing;
}

/**
 * Runs a request without disturbing a deal in another tab. Only if it turns out to write does it take the game,
 * and run again.
 * @template T
 * @param {() => Promise<T>} request
 */
async function owningIfNeeded(request) {
  await catchUp();
  const refusedBefore = refusedWrites;
  const answer = await request();
  if (refusedWrites === refusedBefore) return answer;
  await own();
  return request();
}

/**
 * Files stay out of Python's heap, which never shrinks.
 * @template T
 * @param {Blob} content
 * @param {(path: string) => Promise<T>} work
 */
async function withFile(content, work) {
  const path = `/tmp/file-${uploads++}`;
  pyodide.FS.writeFile(path, new Uint8Array(await content.arrayBuffer()), { canOwn: true });
  return work(path).finally(() => pyodide.FS.unlink(path));
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const ANSWERS = {
  use: (name, query) => app.use(name, query),
  ask: (name, question) => owningIfNeeded(() => app.ask(name, question)),
  importRecords: (file) => withFile(file, (path) => owningIfNeeded(() => app.import_records(path))),
  backUp: (browser) =>
    withFile(new Blob(), async (path) => {
      const done = JSON.parse(await owningIfNeeded(() => app.back_up(path, browser)));
      return done.code ? done : { file: new Blob([pyodide.FS.readFile(path)], { type: "application/zip" }) };
    }),
  checkBackup: (file) => withFile(file, (path) => own().then(() => app.check_backup(path))),
  restore: (file, browser) => {
    const keepCopy = (/** @type {string} */ copy) => page.request("setAside", pyodide.FS.readFile(copy));
    return withFile(file, (path) => own().then(() => app.restore(path, browser, keepCopy)));
  },
};

/**
 * @param {Channel} channel
 * @param {string} path
 */
async function visit(channel, path) {
  await own();
  tables.add(channel);
  const tell = app.visit(path, (/** @type {string} */ text) => {
    channel.send(text);
    if (text) return;
    tables.delete(channel);
    channel.close();
    tell.destroy();
  });
  channel.listen((data) => tables.has(channel) && tell(data));
}

/**
 * @param {Channel} channel
 * @param {string} name
 * @param {any[]} args
 */
async function obey(channel, name, args) {
  try {
    if (name === "visit") return await visit(channel, args[0]);
    channel.send(await ANSWERS[name](...args));
  } catch (error) {
    console.error(error);
    channel.send(FAULT);
  }
  channel.close();
}

async function start() {
  const python = await startPython();
  pyodide = python.pyodide;
  const [{ GAMES }, { App }] = ["chieubai.registry", "chieubai.phone.app"].map((name) => pyodide.pyimport(name));
  const unpackNumpy = () =>
    python.unpackNumpy().catch((error) => {
      postMessage("unreachable");
      throw error;
    });
  app = App(GAMES, "/tmp/database", shelf(pyodide.FS, storage), unpackNumpy);
  addEventListener("message", ({ data }) => page.receive(data));
  tabs.onmessage = () => {
    handing = handing.then(stepAside);
  };
  setTimeout(() => app.clear_unplayed(), CLEAR_AFTER_MS);
}

start().then(
  () => postMessage("running"),
  (error) => {
    console.error(error);
    postMessage("failed");
  },
);
