// The page's end of the worker that runs Python. It starts once, and outlasts every screen.

import { onLeave } from "../shared/screen.js";
import { Channels } from "./channels.js";
import { keepFiles } from "./keeping.js";
import { setAside } from "./set-aside.js";
import { storage } from "./shelf.js";
import { report, status } from "./status.js";

/** @type {Promise<Worker>} */
const started = keepFiles().then(
  () =>
    new Promise((resolve) => {
      report({ python: "starting" });
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.onerror = () => status.python === "running" || report({ python: "failed" });
      worker.onmessage = ({ data }) => {
        if (data.id) return channels.receive(data);
        if (data === "unreachable") return dispatchEvent(new Event(data));
        report({ python: data });
        if (data === "running") resolve(worker);
      };
    }),
);

const channels = new Channels(
  "page",
  (packet) => started.then((worker) => worker.postMessage(packet)),
  async (channel, name, args) => {
    channel.close();
    channel.send(await Reflect.get({ ...storage, setAside }, name)(...args));
  },
);

/**
 * Connects to a table. What is sent before Python has started waits for it.
 * @param {string} path
 */
export function visit(path) {
  return channels.call("visit", path);
}

/**
 * Calls one of the `ANSWERS` in `worker.js`.
 * @param {string} name
 * @param {...unknown} args
 * @returns {Promise<any>}
 */
export async function answer(name, ...args) {
  const found = await channels.request(name, ...args);
  return typeof found === "string" ? JSON.parse(found) : found;
}

/** The screen on show is being kept waiting, if Python hasn't started. */
export function want() {
  if (status.python === "running") return;
  report({ wanted: status.wanted + 1 });
  onLeave(() => report({ wanted: status.wanted - 1 }));
}

/**
 * @param {string} path under /api
 * @param {string | Blob} [body]
 */
export function ask(path, body) {
  const { pathname, searchParams } = new URL(path, location.href);
  const name = pathname.slice("/api/".length);
  if (name !== "tables") want(); // home can do without
  if (body instanceof Blob) return answer("importRecords", body);
  return body === undefined
    ? answer("use", name, JSON.stringify(Object.fromEntries(searchParams)))
    : answer("ask", name, body);
}
