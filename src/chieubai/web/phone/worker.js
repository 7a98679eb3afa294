// The worker that runs Python. Each of the page's calls comes with a port for its answers.

import { startPython } from "./runtime.js";
import { setAside } from "./set-aside.js";
import { claim, shelf } from "./shelf.js";

const CLEAR_AFTER_MS = 60_000;
const FAULT = JSON.stringify({ type: "refused", code: "fault" });

const tabs = new BroadcastChannel("chieubai");
/** @type {Set<MessagePort>} */
const tables = new Set();
/** @type {any} */
let pyodide;
/** @type {any} the `App` of `phone/app.py` */
let app;
/** The game changes hands one step at a time. */
let handing = Promise.resolve();
let uploads = 0;

function stepAside() {
  for (const port of tables) {
    port.postMessage(JSON.stringify({ type: "refused", code: "other_tab" }));
    port.postMessage("");
  }
  return app.step_aside();
}

/** Takes the game from any other tab that has it. */
function own() {
  handing = handing.then(async () => {
    if (!(await claim())) return;
    tabs.postMessage("claimed");
    await stepAside();
  });
  return handing;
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
  ask: (name, question) => own().then(() => app.ask(name, question)),
  importRecords: (file) => withFile(file, async (path) => app.import_records(path)),
  backUp: (browser) =>
    withFile(new Blob(), async (path) => {
      await own();
      const done = JSON.parse(await app.back_up(path, browser));
      return done.code ? done : { file: new Blob([pyodide.FS.readFile(path)], { type: "application/zip" }) };
    }),
  checkBackup: (file) => withFile(file, (path) => own().then(() => app.check_backup(path))),
  restore: (file, browser) => {
    const keepCopy = (/** @type {string} */ copy) => setAside(pyodide.FS.readFile(copy));
    return withFile(file, (path) => own().then(() => app.restore(path, browser, keepCopy)));
  },
};

/**
 * @param {MessagePort} port
 * @param {string} path
 */
async function visit(port, path) {
  await own();
  tables.add(port);
  const tell = app.visit(path, (/** @type {string} */ text) => {
    port.postMessage(text);
    if (text) return;
    tables.delete(port);
    port.close();
    tell.destroy();
  });
  port.onmessage = ({ data }) => tables.has(port) && tell(data);
}

/** @param {MessageEvent} message */
async function obey({ data: { name, args }, ports: [port] }) {
  try {
    if (name === "visit") await visit(port, args[0]);
    else port.postMessage(await ANSWERS[name](...args));
  } catch (error) {
    console.error(error);
    port.postMessage(FAULT);
  }
}

async function start() {
  const python = await startPython();
  pyodide = python.pyodide;
  const [{ GAMES }, { App }] = ["chieubai.registry", "chieubai.phone.app"].map((name) => pyodide.pyimport(name));
  app = App(GAMES, "/tmp/database", shelf(pyodide.FS), python.unpackNumpy);
  addEventListener("message", obey);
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
