// The app may live in any folder of a site. Paths such as "/join" are from that folder.

const ROOT = new URL("../..", import.meta.url).pathname;

/** @param {string} path */
export function address(path) {
  return path.startsWith("/") ? ROOT + path.slice(1) : path;
}

/**
 * @param {{origin: string, pathname: string}} url
 * @returns {string} its path, or "" if it is outside the app
 */
export function pathOf({ origin, pathname } = location) {
  if (origin !== location.origin || !pathname.startsWith(ROOT)) return "";
  return `/${pathname.slice(ROOT.length).replace(/(^|\/)(index\.html)?$/, "")}`;
}

/** @param {string} path */
export function socketAddress(path) {
  return location.origin.replace("http", "ws") + address(path);
}

/**
 * Opens another screen. The router hears it as it hears Back.
 * @param {string} path
 */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(path));
  queueMicrotask(() => dispatchEvent(new PopStateEvent("popstate"))); // the caller first finishes with its own screen
}
