// The life of the screen on show. Whatever it listens or waits for through these never comes once it has gone,
// so no screen needs to clean up after itself, or can draw on the next.

let lifetime = new AbortController();

export function endScreen() {
  const ending = lifetime;
  lifetime = new AbortController();
  ending.abort();
}

/** @param {() => void} cleanUp */
export function onLeave(cleanUp) {
  lifetime.signal.addEventListener("abort", cleanUp);
}

/**
 * For targets that outlast a screen: the window and the document.
 * @template {keyof (WindowEventMap & DocumentEventMap)} Type
 * @param {Window | Document} target
 * @param {Type} type
 * @param {(event: (WindowEventMap & DocumentEventMap)[Type]) => void} listener
 */
export function listen(target, type, listener, capture = false) {
  target.addEventListener(type, /** @type {EventListener} */ (listener), { capture, signal: lifetime.signal });
}

/**
 * @param {() => void} then
 * @returns {number} for clearTimeout
 */
export function later(then, ms = 0) {
  const { signal } = lifetime;
  return setTimeout(() => signal.aborted || then(), ms);
}

/**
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
