// Runs Python in a web worker, and answers the page's calls. Each call comes with a channel for its answers.

import { pythonStorage } from "./page-storage.js";
import { startPython } from "./pyodide-runtime.js";
import { LaterArchives } from "./python-archives.js";
import { Channels } from "./worker-channels.js";

/** @typedef {import("./worker-channels.js").Channel} Channel */

const CLEAR_AFTER_MS = 60_000;
const NOTICEABLE_MS = 500;
/** Where an SQLite file keeps its `user_version`. */
const SCHEMA_VERSION_AT = 60;
const READS_PUZZLES = /^coach\/(puzzles?|next_puzzle|attempt|daily_tasks)$/;
const FAULT = JSON.stringify({ type: "refused", code: "fault" });

const tabs = new BroadcastChannel("chieubai");
const page = new Channels("worker", (packet) => postMessage(packet), handleCall);
/** @type {Set<Channel>} */
const tables = new Set();
/** @type {Set<{what: string}>} */
const longWaits = new Set();
/** @type {any} */
let pyodide;
/** @type {any} the `PhoneApp` of `phone/app.py` */
let app;
/** @type {LaterArchives} */
let archives;
/** The last step in passing the database between tabs. Each step waits for the one before. */
let handover = Promise.resolve();
let uploads = 0;
/** How many writes have been refused because another tab has the database. */
let refusedWrites = 0;

/** @type {Parameters<typeof pythonStorage>[1]} */
const storage = {
  async load() {
    const stored = await page.request("load");
    if (needsUpgrade(stored)) await waitFor("files", archives.forRequests()); // that may replay any game's deals
    return stored;
  },
  async keep(changed, count) {
    const refusal = await page.request("keep", changed, count);
    if (refusal === "other_tab") refusedWrites++;
    return refusal;
  },
};

/**
 * Returns whether the stored database has an older schema than this version's.
 * @param {Uint8Array | string} stored
 */
function needsUpgrade(stored) {
  if (typeof stored === "string" || !stored.length) return false;
  const { VERSION } = pyodide.pyimport("chieubai.store.sqlite.schema");
  return new DataView(stored.buffer).getUint32(SCHEMA_VERSION_AT) < VERSION;
}

/**
 * Waits for some archives. If that takes a while, the page is told, so that it can show how the download is going.
 * @param {"hard" | "files"} what
 * @param {Promise<void>} unpacked
 */
async function waitFor(what, unpacked) {
  const wait = { what };
  const tellPage = () => postMessage({ waitingFor: [...longWaits].at(-1)?.what ?? "" });
  const timer = setTimeout(() => longWaits.add(wait) && tellPage(), NOTICEABLE_MS);
  await unpacked;
  clearTimeout(timer);
  if (longWaits.delete(wait)) tellPage();
}

/** Closes this tab's tables and drops what Python has loaded, since another tab has the database. */
function releaseDatabase() {
  for (const channel of tables) {
    channel.send(JSON.stringify({ type: "refused", code: "other_tab" }));
    channel.send("");
  }
  return app.step_aside();
}

/** Drops what Python has loaded, if another tab has written since. */
function reloadIfStale() {
  handover = handover.then(async () => (await page.request("isStale")) && releaseDatabase());
  return handover;
}

/** Takes the database from any other tab that has it. */
function claimDatabase() {
  handover = handover.then(async () => {
    const { taken, stale } = await page.request("claim");
    if (!taken) return;
    tabs.postMessage("claimed");
    if (stale || tables.size) await releaseDatabase();
  });
  return handover;
}

/**
 * Runs a request without disturbing a deal in another tab. Only if it turns out to write does it claim the database and
 * run again.
 * @template T
 * @param {() => Promise<T>} request
 */
async function claimingIfNeeded(request) {
  await reloadIfStale();
  const refusedBefore = refusedWrites;
  const answer = await request();
  if (refusedWrites === refusedBefore) return answer;
  await claimDatabase();
  return request();
}

/**
 * Gives some work a temporary file with this content. Files stay out of Python's heap, which never shrinks.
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
const CALLS = {
  use: (name, query) => app.use(name, query),
  ask: (name, question) => claimingIfNeeded(() => app.ask(name, question)),
  createTable: (message, keys) => claimingIfNeeded(() => app.create_table(message, keys)),
  tableKeys: (code) => claimingIfNeeded(() => app.table_keys(code)),
  addGuestDeal: (deal) => claimingIfNeeded(() => app.add_guest_deal(deal)),
  importRecords: (file) => withFile(file, (path) => claimingIfNeeded(() => app.import_records(path))),
  backUp: (browser) =>
    withFile(new Blob(), async (path) => {
      const done = JSON.parse(await claimingIfNeeded(() => app.back_up(path, browser)));
      return done.code ? done : { file: new Blob([pyodide.FS.readFile(path)], { type: "application/zip" }) };
    }),
  checkBackup: (file) => withFile(file, (path) => claimDatabase().then(() => app.check_backup(path))),
  restore: (file, browser) => {
    const keepCopy = (/** @type {string} */ copy) => page.request("savePreRestoreBackup", pyodide.FS.readFile(copy));
    return withFile(file, (path) => claimDatabase().then(() => app.restore(path, browser, keepCopy)));
  },
};

/**
 * Passes messages between a channel and a table. An empty message closes the connection.
 * @param {Channel} channel
 * @param {string} path
 */
async function connectToTable(channel, path) {
  const [, hostedCode] = path.match(/^table\/(.*)/) ?? [];
  const unpacked = hostedCode ? archives.forRequests() : archives.forGame(path.split("/")[0]);
  await Promise.all([claimDatabase(), waitFor("files", unpacked)]);
  tables.add(channel);
  const toPage = (/** @type {string} */ text) => {
    channel.send(text);
    if (text) return;
    tables.delete(channel);
    channel.close();
    sendToTable.destroy();
  };
  const sendToTable = hostedCode ? app.host(hostedCode, toPage) : app.visit(path, toPage);
  channel.listen((data) => tables.has(channel) && sendToTable(data));
}

/**
 * Passes messages between a guest's channel and the hosted table. The replies of one step go together, as a list, since
 * they are padded as one.
 * @param {Channel} channel
 * @param {string[]} guest their invitation's code, their key and their name
 */
function admitGuest(channel, guest) {
  /** @type {string[]} */
  const replies = [];
  const sendToTable = app.admit(...guest, (/** @type {string} */ text) => {
    if (replies.push(text) === 1) queueMicrotask(() => channel.send(replies.splice(0)));
    if (text) return;
    channel.close();
    sendToTable.destroy();
  });
  channel.listen((data) => sendToTable(data));
}

/**
 * @param {Channel} channel
 * @param {string} name
 * @param {any[]} args
 */
async function handleCall(channel, name, args) {
  try {
    if (name === "connectToTable") return await connectToTable(channel, args[0]);
    if (name === "admitGuest") return admitGuest(channel, args);
    await waitFor(
      "files",
      name === "ask" && READS_PUZZLES.test(args[0]) ? archives.forPuzzles() : archives.forRequests(),
    );
    channel.send(await CALLS[name](...args));
  } catch (error) {
    console.error(error);
    channel.send(name === "admitGuest" ? [FAULT, ""] : FAULT);
  }
  channel.close();
}

/**
 * Unpacks what a game's Hard needs.
 * @param {string} game
 * @param {boolean} awaited whether a player is waiting for it
 */
function unpackHard(game, awaited) {
  return awaited ? waitFor("hard", archives.forHard(game)) : archives.forHard(game);
}

async function start() {
  pyodide = await startPython();
  archives = new LaterArchives(pyodide, () => postMessage("unreachable"));
  const [{ GAMES }, { PhoneApp }] = ["chieubai.registry", "chieubai.phone.app"].map((name) => pyodide.pyimport(name));
  app = PhoneApp(GAMES, "/tmp/database", pythonStorage(pyodide.FS, storage), unpackHard);
  addEventListener("message", ({ data }) => page.receive(data));
  tabs.onmessage = () => {
    handover = handover.then(releaseDatabase);
  };
  setTimeout(() => archives.forRequests().then(() => app.clear_unplayed()), CLEAR_AFTER_MS);
}

start().then(
  () => postMessage("running"),
  (error) => {
    console.error(error);
    postMessage("failed");
  },
);
