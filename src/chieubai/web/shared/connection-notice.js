// Shows a notice while the page waits for the server. It imports nothing, so that it works when other files don't
// arrive.

/** @type {Record<string, Record<string, string>>} */
const MESSAGES = {
  unreachable: {
    en: "The server can't be reached. Trying again…",
    vi: "Không nối được với máy chủ. Đang thử lại…",
  },
  fault: { en: "The server met a fault. Trying again…", vi: "Máy chủ bị lỗi. Đang thử lại…" },
  too_fast: { en: "The server asks for a pause. Trying again…", vi: "Bấm nhanh quá, chờ chút nha. Đang thử lại…" },
  coach_busy: { en: "The coach is busy. Trying again…", vi: "Máy đang bận. Đang thử lại…" },
};
const RETRY_MS = [500, 1000, 2000, 4000];
const HEALTH_MS = 5000;

const banner = Object.assign(document.createElement("p"), { id: "trouble" });
banner.setAttribute("role", "alert");

/**
 * Returns whether a request that was refused with this code is worth trying again.
 * @param {unknown} code
 */
export function isTemporary(code) {
  return typeof code === "string" && code in MESSAGES && code !== "fault";
}

/**
 * Shows why a request failed, and waits before the next attempt: longer for each failure so far.
 * @param {string} code
 * @param {number} failures
 */
export function waitToRetry(code, failures) {
  if (code === "unreachable") dispatchEvent(new Event("unreachable"));
  const known = document.documentElement.dataset.chosen;
  const text = known ? MESSAGES[code][known] : Object.values(MESSAGES[code]).join(" ");
  if (banner.textContent !== text) banner.textContent = text;
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (banner.parentElement !== top) top.append(banner);
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]));
}

export function hideConnectionNotice() {
  banner.remove();
}

/** Resolves to whether our server answers, healthy or not. A proxy's own error page doesn't count. */
export function serverAnswers() {
  return fetch(new URL("../../health", import.meta.url), { cache: "no-store", signal: AbortSignal.timeout(HEALTH_MS) })
    .then((response) => response.json())
    .then(Boolean, () => false);
}

/**
 * Reloads the page once the server answers. That is the only way to retry a script that failed to load.
 * @param {AbortSignal} [screenLeft] stops the waiting
 */
export async function reloadWhenBack(screenLeft) {
  screenLeft?.addEventListener("abort", hideConnectionNotice);
  for (let failures = 2; !screenLeft?.aborted; failures++) {
    await waitToRetry("unreachable", failures);
    if ((await serverAnswers()) && !screenLeft?.aborted) return location.reload();
  }
}

/** @param {HTMLLinkElement} link */
function hasFailed(link) {
  try {
    return !link.sheet?.cssRules.length;
  } catch {
    return true;
  }
}

addEventListener(
  "error",
  ({ target }) => target instanceof Element && target.matches("script") && reloadWhenBack(),
  true,
);
// WebKit may run this before the page's own style sheets have arrived, so they are checked once the page has loaded.
const styleSheets = [...document.getElementsByTagName("link")].filter((link) => link.rel === "stylesheet");
addEventListener("load", () => styleSheets.some(hasFailed) && reloadWhenBack());
