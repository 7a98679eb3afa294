import { hideTrouble, isPassing, waitToRetry } from "./trouble.js";

const PATIENCE_MS = 15_000;

let failing = 0;

/**
 * The server's JSON. Until there is some, the page says why and keeps trying. A refusal is an answer, with its `code`.
 * @param {string} url
 * @param {{body?: string | Blob, patience?: number, wanted?: () => boolean}} options
 * A body makes it a POST. Once it isn't `wanted`, it stops trying and gives null.
 * @returns {Promise<any>}
 */
export async function request(url, { body, patience = PATIENCE_MS, wanted = () => true } = {}) {
  let [answer, failures] = [await tryOnce(url, body, patience), 0];
  if (!answer.again) return answer.json;
  failing++;
  while (answer.again && wanted()) {
    await waitToRetry(answer.again, failures++);
    if (wanted()) answer = await tryOnce(url, body, patience);
  }
  if (!--failing) hideTrouble();
  return answer.json ?? null;
}

/**
 * @param {string} url
 * @param {string | Blob | undefined} body
 * @param {number} patience
 * @returns {Promise<{json?: any, again?: string}>}
 */
async function tryOnce(url, body, patience) {
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url, { method, body, signal: AbortSignal.timeout(patience) });
    if (response.status === 413) return { json: { type: "refused", code: "too_large" } }; // perhaps a proxy's
    if (response.status >= 500) return { again: response.status === 500 ? "fault" : "unreachable" };
    const json = await response.json();
    return isPassing(json.code) ? { again: json.code } : { json };
  } catch {
    return { again: "unreachable" };
  }
}
