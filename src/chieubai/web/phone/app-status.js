// Holds the app's status: its download, Python's start, and updates.

export const status = {
  /**
   * Whether its files are cached. Play can begin after "downloading", and "finishing" fetches the rest.
   * @type {"checking" | "downloading" | "finishing" | "interrupted" | "ready" | "no_room" | "altered" | "unavailable"}
   */
  offline: "checking",
  /** The share of that stage's files that has been downloaded. */
  downloaded: 0,
  /** @type {"waiting" | "starting" | "running" | "failed"} */
  python: "waiting",
  /** How many of the screen's requests were made before Python and all its files were there. */
  waitingRequests: 0,
  /** @type {"" | "hard" | "files"} which download Python is waiting for, once it has started */
  waitingFor: "",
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
