// Keeps Pyodide away from two things that fail in WebKit, which is every browser on an iPhone or iPad.

/** What Pyodide's two small wasm-gc modules export. If they don't compile, it does their work in JavaScript. */
const GC_EXPORTS = /Jsv_GetError_import|trampoline_call/;
/** Python itself has those names too, and is far larger. */
const MAX_GC_BYTES = 4096;

/** @param {AllowSharedBufferSource} bytes */
function refuseGc(bytes) {
  if (bytes.byteLength <= MAX_GC_BYTES && GC_EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc crashes iOS 18");
  }
}

/** Turns off wasm-gc and MessageChannel, in WebKit only. Call it in the worker, before Pyodide is imported. */
export function guardWebKit() {
  // An iPad calls itself a Mac, and a worker can't tell them apart, so this is for all of WebKit.
  if (!navigator.userAgent.includes("AppleWebKit/") || navigator.userAgent.includes("Chrome/")) return;

  // On iOS 18 the wasm-gc modules compile, and then crash the page (pyodide/pyodide#5428). Pyodide skipped them
  // there until 314.0.7.
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseGc(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      refuseGc(bytes);
      return new Module(bytes);
    },
  });

  // Python's event loop would run on a MessageChannel, which dies with the network process. Without one it uses
  // timers. Pyodide does that by itself for Safari, but doesn't recognise a chat app's browser.
  Reflect.deleteProperty(globalThis, "MessageChannel");
}
