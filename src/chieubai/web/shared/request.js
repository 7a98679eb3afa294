// Sends requests to the server, or to Python in the app, and retries them until they are answered.

import { backend } from "./backend.js";
import { hideConnectionNotice, isTemporary, waitToRetry } from "./connection-notice.js";
import { address } from "./navigation.js";
import { whileOnScreen } from "./screen-lifetime.js";

const TIMEOUT_MS = 15_000;

let failing = 0;

/**
 * Sends a request and returns its JSON. A refusal is returned too, with its `code`.
 * @param {string} path
 * @param {{body?: string | Blob, timeout?: number, wanted?: () => boolean}} options A body makes it a POST.
 * @returns {Promise<any>}
 */
export function request(path, { body, timeout = TIMEOUT_MS, wanted } = {}) {
  return retryUntilAnswered(() => tryOnce(path, body, timeout), wanted);
}

/**
 * Sends a GET to a route under /api, and returns its JSON. A refusal is returned too, with its `code`.
 * @param {string} path under /api
 * @param {Record<string, string>} query
 */
export function getApi(path, query = {}, wanted = () => true) {
  return request(`/api/${path}?${new URLSearchParams(query)}`, { wanted });
}

/**
 * Repeats an attempt until it works, showing the connection notice meanwhile. It returns null if the answer stops being
 * `wanted`.
 * @param {() => Promise<{value?: any, again?: string}>} attempt gives a `value`, or in `again` the reason to retry
 * @returns {Promise<any>}
 */
export function retryUntilAnswered(attempt, wanted = () => true) {
  return whileOnScreen(async (gone) => {
    let [answer, failures] = [await attempt(), 0];
    if (!answer.again) return answer.value;
    const keepTrying = () => !gone.aborted && wanted();
    failing++;
    while (answer.again && keepTrying()) {
      await waitToRetry(answer.again, failures++);
      if (keepTrying()) answer = await attempt();
    }
    if (!--failing) hideConnectionNotice();
    return answer.value ?? null;
  });
}

/**
 * @param {string} path
 * @param {string | Blob | undefined} body
 * @param {number} timeout
 */
async function tryOnce(path, body, timeout) {
  if (backend.ask && path.startsWith("/api/") && !path.endsWith(".json"))
    return { value: await backend.ask(path, body) };
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(address(path), { method, body, signal: AbortSignal.timeout(timeout) });
    if (response.status === 413) return { value: { type: "refused", code: "too_large" } }; // it may be a proxy's, with no JSON
    if (response.status >= 500) return { again: response.status === 500 ? "fault" : "unreachable" };
    const value = await response.json();
    return isTemporary(value.code) ? { again: value.code } : { value };
  } catch {
    return { again: "unreachable" };
  }
}
