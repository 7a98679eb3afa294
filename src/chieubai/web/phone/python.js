// The page's end of the worker that runs Python. It starts once, and outlasts every screen.

import { onLeave } from "../shared/screen.js";
import { keepFiles } from "./keeping.js";
import { report, status } from "./status.js";

/** @type {Promise<Worker>} */
const started = keepFiles().then(
  () =>
    new Promise((resolve) => {
      report({ python: "starting" });
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.onerror = () => status.python === "running" || report({ python: "failed" });
      worker.onmessage = ({ data }) => {
        report({ python: data });
        if (data === "running") resolve(worker);
      };
    }),
);

/**
 * Calls one of the functions in `worker.js`. What is sent to the port before Python has started waits there.
 * @param {string} name
 * @param {...unknown} args
 */
export function call(name, ...args) {
  const { port1, port2 } = new MessageChannel();
  started.then((worker) => worker.postMessage({ name, args }, [port2]));
  return port1;
}

/**
 * @param {string} name
 * @param {...unknown} args
 * @returns {Promise<any>}
 */
export function answer(name, ...args) {
  const port = call(name, ...args);
  return new Promise((resolve) => {
    port.onmessage = ({ data }) => {
      port.close();
      resolve(typeof data === "string" ? JSON.parse(data) : data);
    };
  });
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
