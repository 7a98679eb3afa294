// The life of the screen on show. Whatever it listens or waits for through these never comes once it has gone,
// so no screen needs to clean up after itself, or can draw on the next.

let life = new AbortController();

export function endScreen() {
  const ending = life;
  life = new AbortController();
  ending.abort();
}

/** @param {() => void} tidy */
export function onLeave(tidy) {
  life.signal.addEventListener("abort", tidy);
}

/**
 * For targets that outlast a screen: the window and the document.
 * @template {keyof (WindowEventMap & DocumentEventMap)} Type
 * @param {Window | Document} target
 * @param {Type} type
 * @param {(event: (WindowEventMap & DocumentEventMap)[Type]) => void} listener
 */
export function listen(target, type, listener, capture = false) {
  target.addEventListener(type, /** @type {EventListener} */ (listener), { capture, signal: life.signal });
}

/**
 * @param {() => void} then
 * @returns {number} for clearTimeout
 */
export function later(then, ms = 0) {
  const { signal } = life;
  return setTimeout(() => signal.aborted || then(), ms);
}

/**
 * @template T
 * @param {(gone: AbortSignal) => Promise<T>} work
 * @returns {Promise<T>}
 */
export function whileHere(work) {
  const { signal } = life;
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
  const { signal } = life;
  // In the next frame: WebKit reports an error if an observer changes a size itself.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || resized()));
  observer.observe(element);
  onLeave(() => observer.disconnect());
}
