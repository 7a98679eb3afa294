// Caches every file of the site on the device. `chieubai site` writes this to the site's root as `sw.js`, after a list
// of the files. Each file is cached under its hash. So an update fetches only what has changed, a download that was cut
// short goes on where it stopped, and no version can be mixed with another.

/** @type {any} a worker's types can't be had together with a page's */
const worker = self;
/** @type {{files: Record<string, [hash: string, bytes: number]>, screens: Record<string, string[]>}} */
const { files, screens } = worker.SITE;
const ROOT = new URL(worker.registration.scope);
const opened = caches.open(`chieubai ${ROOT.pathname}`);
const PARALLEL_DOWNLOADS = 6;
/** @type {Record<string, string>} by extension, since some hosts send the wrong type */
const TYPES = { js: "text/javascript", css: "text/css", wasm: "application/wasm", svg: "image/svg+xml" };
/** @type {Record<string, string>} any other error is the network's */
const FAULTS = { QuotaExceededError: "no_room", SecurityError: "unavailable", DataError: "altered" };

const keyOf = (/** @type {string} */ name) => `${ROOT}${name}?${files[name][0]}`;

/** @param {object} message */
async function postToPages(message) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(ROOT.href)) page.postMessage(message);
  }
}

/**
 * Fetches a file, and throws unless it has this version's hash.
 * @param {string} name
 * @param {(bytes: number) => void} arrived
 */
async function download(name, arrived) {
  const response = await fetch(`${ROOT}${name}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} did not arrive`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      arrived(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const data = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== files[name][0]) throw new DOMException(`${name} is not this version's`, "DataError");
  const type = TYPES[name.split(".").at(-1) ?? ""] ?? response.headers.get("Content-Type") ?? "";
  return new Response(data, { headers: { "Content-Type": type } });
}

/**
 * Downloads every file that isn't cached yet.
 * @param {(news: object) => void} report is told the progress
 */
async function cacheAll(report) {
  const cache = await opened;
  const cached = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(files).filter((name) => !cached.has(keyOf(name)));
  const size = (/** @type {string[]} */ names) => names.reduce((sum, name) => sum + files[name][1], 0);
  const whole = size(Object.keys(files));
  let [left, reported] = [size(missing), -1];
  const arrived = (/** @type {number} */ bytes) => {
    left -= bytes;
    const downloaded = Math.min(99, Math.floor(100 - (100 * left) / whole)) / 100;
    if (downloaded > reported) report({ offline: "downloading", downloaded });
    reported = downloaded;
  };
  const wanted = missing.map(keyOf);
  const cacheSome = async () => {
    for (let name = missing.shift(); name; name = missing.shift())
      await cache.put(keyOf(name), await download(name, arrived));
  };
  const failure = (await Promise.allSettled(Array.from({ length: PARALLEL_DOWNLOADS }, cacheSome))).find(
    (it) => "reason" in it,
  );
  if (!failure) return;
  // On a full device, part of a download would only take the room that saving a move needs.
  if (failure.reason.name === "QuotaExceededError") await Promise.all(wanted.map((key) => cache.delete(key)));
  throw failure.reason;
}

/** Downloads the files that are missing, and tells the pages how it goes. */
async function cacheForOffline() {
  try {
    await cacheAll(postToPages);
  } catch (/** @type {any} */ error) {
    if (error.name in FAULTS) await postToPages({ offline: FAULTS[error.name] });
    throw error;
  }
}

/** Downloads a new version's files. The old version is still whole, so the pages hear only of a failure. */
async function cacheUpdate() {
  try {
    await cacheAll(() => {});
  } catch (/** @type {any} */ error) {
    await postToPages({ updateFailed: FAULTS[error.name] ?? "interrupted" });
    throw error;
  }
}

async function dropOtherVersions() {
  const [cache, wanted] = [await opened, new Set(Object.keys(files).map(keyOf))];
  if (worker.registration.installing) return; // some are the next version's
  await Promise.all((await cache.keys()).map((key) => wanted.has(key.url) || cache.delete(key)));
}

/**
 * Returns a file from the cache, or downloads it again if the browser has cleared it.
 * @param {string} name
 */
async function file(name) {
  const cached = await (await opened).match(keyOf(name));
  if (cached) return cached;
  const again = await download(name, () => {}); // the browser has cleared it away
  await (await opened).put(keyOf(name), again.clone()).catch(() => {});
  return again;
}

/**
 * Returns the one document that serves every address, with its links made to start from the site's folder.
 * @param {string[]} scripts that its screen will want
 */
async function page(scripts) {
  const preloads = scripts.map((script) => `<link rel="modulepreload" href="./${script}">`).join("");
  const cached = await (await file("index.html")).text();
  const html = cached.replace("</head>", `${preloads}</head>`).replaceAll('="./', `="${ROOT.pathname}`);
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(worker.registration.active ? cacheUpdate() : cacheForOffline()),
);
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim().then(dropOtherVersions)),
);
worker.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data === "take over") return worker.skipWaiting();
  // The browser, or another app of this host, may have cleared some files away.
  const answer = (/** @type {boolean} */ whole) => event.ports[0].postMessage(whole);
  event.waitUntil(
    cacheForOffline().then(
      () => answer(true),
      () => answer(false),
    ),
  );
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { url, mode } = event.request;
  if (!url.startsWith(ROOT.href)) return;
  const name = new URL(url).pathname.slice(ROOT.pathname.length);
  const screen = name.replace(/(^|\/)(index\.html)?$/, "");
  if (mode === "navigate" && Object.hasOwn(screens, screen)) event.respondWith(page(screens[screen]));
  else if (Object.hasOwn(files, name)) event.respondWith(file(name));
  else if (mode === "navigate") event.respondWith(fetch(event.request).catch(() => page([])));
});
