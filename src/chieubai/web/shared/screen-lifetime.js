// Ties listeners, timers and promises to the current screen. None of them fires once the screen has been left, so no
// screen needs to clean up after itself, or can draw on the next.

let lifetime = new AbortController();

/** Ends the current screen's lifetime and begins the next one's. */
export function endScreen() {
  const ending = lifetime;
  lifetime = new AbortController();
  ending.abort();
}

/**
 * Runs a function when the current screen is left.
 * @param {() => void} cleanUp
 */
export function onLeave(cleanUp) {
  lifetime.signal.addEventListener("abort", cleanUp);
}

/**
 * Adds a listener to the window or the document, until the screen is left.
 * @template {keyof (WindowEventMap & DocumentEventMap)} Type
 * @param {Window | Document} target
 * @param {Type} type
 * @param {(event: (WindowEventMap & DocumentEventMap)[Type]) => void} listener
 */
export function listen(target, type, listener, capture = false) {
  target.addEventListener(type, /** @type {EventListener} */ (listener), { capture, signal: lifetime.signal });
}

/**
 * Sets a timer that does nothing if the screen has been left by then.
 * @param {() => void} then
 * @returns {number} for clearTimeout
 */
export function later(then, ms = 0) {
  const { signal } = lifetime;
  return setTimeout(() => signal.aborted || then(), ms);
}

/**
 * Runs some work, and returns a promise that never settles if the screen is left first.
 * @template T
 * @param {(screenLeft: AbortSignal) => Promise<T>} work
 * @returns {Promise<T>}
 */
export function whileOnScreen(work) {
  const { signal } = lifetime;
  return new Promise((resolve, reject) => {
    work(signal).then(
      (value) => signal.aborted || resolve(value),
      (error) => signal.aborted || reject(error),
    );
  });
}

/**
 * Calls a function whenever an element changes size, until the screen is left.
 * @param {Element} element
 * @param {() => void} resized
 */
export function watchSize(element, resized) {
  const { signal } = lifetime;
  // In the next frame: WebKit reports an error if an observer changes a size itself.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || resized()));
  observer.observe(element);
  onLeave(() => observer.disconnect());
}
