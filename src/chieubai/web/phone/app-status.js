// Holds the app's status: its download, Python's start, and updates.

export const status = {
  /** @type {"checking" | "downloading" | "interrupted" | "ready" | "no_room" | "altered" | "unavailable"} whether its files are cached */
  offline: "checking",
  /** The share of the files that has been downloaded. */
  downloaded: 0,
  /** @type {"waiting" | "starting" | "running" | "failed"} */
  python: "waiting",
  /** How many of the screen's requests are waiting for Python to start. */
  waitingRequests: 0,
  updateWaiting: false,
  /** @type {"" | "interrupted" | "no_room" | "altered" | "unavailable"} why a new version couldn't be downloaded */
  updateFailed: "",
  /** @type {(Event & {prompt?: () => Promise<unknown>}) | null} the browser's offer to install it */
  installOffer: null,
};

export const statusEvents = new EventTarget();

/**
 * Changes the status, and tells the listeners of `statusEvents`.
 * @param {Partial<typeof status>} changed
 */
export function updateStatus(changed) {
  Object.assign(status, changed);
  if (status.offline === "ready") document.documentElement.dataset.offline = "ready";
  statusEvents.dispatchEvent(new Event("change"));
}

addEventListener("beforeinstallprompt", (offer) => updateStatus({ installOffer: offer }));
addEventListener("appinstalled", () => updateStatus({ installOffer: null }));
