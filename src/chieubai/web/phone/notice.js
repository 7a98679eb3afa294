// What the app says of itself: its download, its start, and that it is ready for offline use.

import { button, el, fill } from "../shared/dom.js";
import { CHAT_APP } from "../shared/in-app-browser.js";
import { onLeave } from "../shared/screen.js";
import { hasPhrase, inEachLanguage, language, say } from "../shared/words.js";
import { showOpenInBrowser } from "./open-in-browser.js";
import { changes, status } from "./status.js";

/** Before a screen has its phrases. */
const FIRST_WORDS = { en: "Getting ready…", vi: "Đang chuẩn bị…" };

const banner = el("p", { id: "starting", role: "status" });

export function isInstalled() {
  return matchMedia("(display-mode: standalone)").matches;
}

/** @returns {import("../shared/dom.js").Child[]} */
export function offlineWords() {
  const { offline, downloaded, updateWaiting, updateFailed } = status;
  const coming = offline === "downloading" || offline === "interrupted";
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
 * Draws now, and as the app's status changes, for as long as the screen lasts.
 * @param {() => void} draw
 */
export function withStatus(draw) {
  changes.addEventListener("change", draw);
  onLeave(() => changes.removeEventListener("change", draw));
  draw();
}

/** It keeps its height, so that nothing moves under a finger when the download ends. */
export function homeNote() {
  const words = el("span.words", { role: "status" });
  const install = CHAT_APP
    ? button(".button", {}, showOpenInBrowser, say("in_app.how"))
    : el("a.button", { href: "/device" }, say("app.install"));
  const note = el("p", { id: "app-note" }, words, !isInstalled() && install);
  withStatus(() => fill(words, offlineWords()));
  return note;
}

function drawBanner() {
  const { python, wanted } = status;
  if (python === "running" || !(wanted || python === "failed")) return banner.remove();
  banner.className = python;
  const reload = () => button(".button", {}, () => location.reload(), say("app.reload"));
  if (!hasPhrase("app.starting"))
    fill(banner, FIRST_WORDS[language], el("progress", { value: status.downloaded || null }));
  else if (python === "failed") fill(banner, say("app.failed"), reload());
  else fill(banner, python === "waiting" && status.offline !== "checking" ? offlineWords() : say("app.starting"));
  // Outside the body, which each screen replaces.
  if (!banner.isConnected) document.documentElement.append(banner);
}

changes.addEventListener("change", drawBanner);
addEventListener("screenopened", () => inEachLanguage(drawBanner));
