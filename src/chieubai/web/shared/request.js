import { address } from "./address.js";
import { host } from "./host.js";
import { whileHere } from "./screen.js";
import { hideTrouble, isPassing, waitToRetry } from "./trouble.js";

const PATIENCE_MS = 15_000;

let failing = 0;

/**
 * The server's JSON. A refusal is an answer, with its `code`.
 * @param {string} path
 * @param {{body?: string | Blob, patience?: number, wanted?: () => boolean}} options A body makes it a POST.
 * @returns {Promise<any>}
 */
export function request(path, { body, patience = PATIENCE_MS, wanted } = {}) {
  return insist(() => tryOnce(path, body, patience), wanted);
}

/**
 * Until an attempt works, the page says why and keeps trying. Once it isn't `wanted`, it stops and gives null.
 * @param {() => Promise<{value?: any, again?: string}>} attempt
 * @returns {Promise<any>}
 */
export function insist(attempt, wanted = () => true) {
  return whileHere(async (gone) => {
    let [answer, failures] = [await attempt(), 0];
    if (!answer.again) return answer.value;
    const goOn = () => !gone.aborted && wanted();
    failing++;
    while (answer.again && goOn()) {
      await waitToRetry(answer.again, failures++);
      if (goOn()) answer = await attempt();
    }
    if (!--failing) hideTrouble();
    return answer.value ?? null;
  });
}

/**
 * @param {string} path
 * @param {string | Blob | undefined} body
 * @param {number} patience
 */
async function tryOnce(path, body, patience) {
  if (host.ask && path.startsWith("/api/") && !path.endsWith(".json")) return { value: await host.ask(path, body) };
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(address(path), { method, body, signal: AbortSignal.timeout(patience) });
    if (response.status === 413) return { value: { type: "refused", code: "too_large" } }; // perhaps a proxy's
    if (response.status >= 500) return { again: response.status === 500 ? "fault" : "unreachable" };
    const value = await response.json();
    return isPassing(value.code) ? { again: value.code } : { value };
  } catch {
    return { again: "unreachable" };
  }
}
