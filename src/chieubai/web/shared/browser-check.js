// Replaces the page with a note if the browser is too old, and the router then opens no screen. Such a browser may not
// be able to parse the other scripts, so this one keeps to ES2015.

(() => {
  const styles = [
    "selector(:has(a))", // Firefox 121
    "selector(:nth-child(1 of a))", // Chrome 111
    "container-type: size", // Safari 16
    "height: 1dvh",
    "translate: 1px",
  ];
  const scripts = ["HTMLDialogElement", "AbortSignal.timeout", "Array.prototype.toSorted", "Object.hasOwn"];
  const forPython = ["WebAssembly.Tag", "Worker", "BroadcastChannel", "DecompressionStream"]; // the last, Safari 16.4
  const isApp = Boolean(document.querySelector("link[rel=manifest]"));

  const exists = (/** @type {string} */ path) =>
    path.split(".").reduce((/** @type {any} */ found, name) => (found ? found[name] : null), window);
  if (
    exists("CSS.supports") &&
    styles.every((style) => CSS.supports(style)) &&
    scripts.concat(isApp ? forPython : []).every(exists) &&
    "inert" in HTMLElement.prototype
  ) {
    return;
  }

  const ios = isApp ? "16.4" : "16";
  const words = {
    vi:
      `Trình duyệt này không chạy được Chiếu Bài. Cần Chrome 111, Firefox 121 hoặc iOS ${ios} trở lên` +
      `${isApp ? ", và tắt Chế độ phong tỏa" : ""}. Nếu đang xem trong Zalo hay Messenger, bạn chọn Mở bằng trình duyệt nha.`,
    en:
      `This browser can't run Chiếu Bài. It needs Chrome 111, Firefox 121 or iOS ${ios}, or later` +
      `${isApp ? ", outside Lockdown Mode" : ""}. If Zalo or Messenger opened this page, choose Open in browser from its menu.`,
  };
  const note = Object.assign(document.createElement("div"), { id: "too-old" });
  note.style.cssText = "padding: 4px 20px; font-size: 1.2rem";
  for (const lang of /** @type {const} */ (["vi", "en"])) {
    note.appendChild(Object.assign(document.createElement("p"), { lang, textContent: words[lang] }));
  }
  document.body.textContent = "";
  document.body.appendChild(note);
})();
