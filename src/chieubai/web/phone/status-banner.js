// Shows the app's status: its download, Python starting, and being ready for offline use.

import { button, el, fill } from "../shared/dom.js";
import { hasPhrase, inEachLanguage, language, say } from "../shared/i18n.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { onLeave } from "../shared/screen-lifetime.js";
import { status, statusEvents } from "./app-status.js";
import { showOpenInBrowser } from "./open-in-browser.js";

/** What the banner says before a screen has its phrases. */
const EARLY_TEXT = { en: "Getting ready…", vi: "Đang chuẩn bị…" };

const banner = el("p", { id: "starting", role: "status" });

/** Returns whether the app was opened from the home screen. */
export function isInstalled() {
  return matchMedia("(display-mode: standalone)").matches;
}

/**
 * Says how far the app is from working offline, with a progress bar during the download.
 * @returns {import("../shared/dom.js").Child[]}
 */
export function offlineStatus() {
  const { offline, downloaded, updateWaiting, updateFailed } = status;
  const coming = ["downloading", "finishing", "interrupted"].includes(offline);
  if (CHAT_APP && !coming) return [el("span", {}, say("in_app.note", { app: CHAT_APP }))];
  if (offline === "ready" && updateFailed && !updateWaiting) {
    return [el("span", {}, say(`app.update.${updateFailed}`))];
  }
  return [
    el("span", {}, say(`app.${offline}`), updateWaiting && ` ${say("app.update")}`),
    coming && el("progress", { value: downloaded, "aria-label": say("app.downloading") }),
  ];
}

/**
 * Calls a function now, and whenever the app's status changes, until the screen is left.
 * @param {() => void} draw
 */
export function onStatusChange(draw) {
  statusEvents.addEventListener("change", draw);
  onLeave(() => statusEvents.removeEventListener("change", draw));
  draw();
}

/**
 * Creates the home page's status line. It keeps its height, so that nothing moves under a finger when the download
 * ends.
 */
export function homeNote() {
  const words = el("span.words", { role: "status" });
  const install = CHAT_APP
    ? button(".button", {}, showOpenInBrowser, say("in_app.how"))
    : el("a.button", { href: "/device" }, say("app.install"));
  const note = el("p", { id: "app-note" }, words, !isInstalled() && install);
  onStatusChange(() => fill(words, offlineStatus()));
  return note;
}

/** Says what the screen is waiting for, or returns null if it is waiting for nothing. */
function waitingText() {
  const { python, offline, downloaded, waitingRequests, waitingFor } = status;
  const progress = () => el("progress", { value: downloaded || null });
  if (python === "running") {
    if (!waitingFor || offline === "ready" || (waitingFor === "files" && !waitingRequests)) return null;
    if (!hasPhrase("app.starting")) return [EARLY_TEXT[language], progress()];
    if (["interrupted", "altered"].includes(offline)) return offlineStatus();
    return [say(waitingFor === "hard" ? "app.hard_coming" : "app.downloading"), progress()];
  }
  if (!waitingRequests && python !== "failed") return null;
  if (!hasPhrase("app.starting")) return [EARLY_TEXT[language], progress()];
  if (python === "failed")
    return [say("app.failed"), button(".button", {}, () => location.reload(), say("app.reload"))];
  return python === "waiting" && offline !== "checking" ? offlineStatus() : [say("app.starting")];
}

function drawBanner() {
  const content = waitingText();
  if (!content) return banner.remove();
  banner.className = status.python;
  fill(banner, content);
  // Outside the body, which each screen replaces.
  if (!banner.isConnected) document.documentElement.append(banner);
}

statusEvents.addEventListener("change", drawBanner);
addEventListener("screenopened", () => inEachLanguage(drawBanner));
