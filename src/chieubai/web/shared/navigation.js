// Converts between the app's paths and the browser's addresses, and moves between screens. The app may live in any
// folder of a site, so a path such as "/join" starts from that folder.

const ROOT = new URL("../..", import.meta.url).pathname;

/**
 * Returns the address of a path in the app. Anything else is returned unchanged.
 * @param {string} path
 */
export function address(path) {
  return path.startsWith("/") ? ROOT + path.slice(1) : path;
}

/**
 * Returns the path in the app that a URL points to.
 * @param {{origin: string, pathname: string}} url
 * @returns {string} "" if the URL is outside the app
 */
export function pathOf({ origin, pathname } = location) {
  if (origin !== location.origin || !pathname.startsWith(ROOT)) return "";
  return `/${pathname.slice(ROOT.length).replace(/(^|\/)(index\.html)?$/, "")}`;
}

/**
 * Returns the WebSocket address of a path in the app.
 * @param {string} path
 */
export function socketAddress(path) {
  return location.origin.replace("http", "ws") + address(path);
}

/**
 * Opens another screen. The router is told by a `popstate` event, as it is for Back.
 * @param {string} path
 */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(path));
  queueMicrotask(() => dispatchEvent(new PopStateEvent("popstate"))); // the caller first finishes with its own screen
}
