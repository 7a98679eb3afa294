// Caches every file of the site on the device. `chieubai site` writes this to the site's root as `sw.js`, after a list
// of the files. Each file is cached under its hash. So an update fetches only what has changed, a download that was cut
// short goes on where it stopped, and no version can be mixed with another.

/** @type {any} a worker's types can't be had together with a page's */
const worker = self;
/**
 * `sent` is about how many bytes a file takes to download. The files in `first` are cached before play begins.
 * @type {{files: Record<string, [hash: string, bytes: number, sent: number]>, first: string[], screens: Record<string, string[]>}}
 */
const { files, first, screens } = worker.SITE;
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

/** @type {Map<string, Promise<Response>>} so that a file which a page and `cacheFiles` both want comes once */
const downloads = new Map();
/** @type {Map<string, number>} the share of each file that has arrived */
const arrived = new Map();
let onProgress = () => {};

/**
 * Fetches a file, and throws unless it has this version's hash.
 * @param {string} name
 * @param {RequestCache} cache
 */
async function fetchChecked(name, cache) {
  const response = await fetch(`${ROOT}${name}`, { cache });
  if (!response.ok) throw new Error(`${name} did not arrive`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      arrived.set(name, Math.min(1, bytes / files[name][1]));
      onProgress();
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
 * Returns a file from the network. It first tries the browser's own cache, which has what the page has just loaded.
 * @param {string} name
 */
async function download(name) {
  const coming = downloads.get(name) ?? fetchChecked(name, "default").catch(() => fetchChecked(name, "reload"));
  downloads.set(name, coming);
  return (await coming.finally(() => downloads.delete(name))).clone();
}

/**
 * Downloads those of these files that aren't cached yet.
 * @param {string[]} names
 * @param {(share: number) => void} report is told the progress
 */
async function cacheFiles(names, report) {
  const cache = await opened;
  const cached = new Set((await cache.keys()).map(({ url }) => url));
  const missing = names.filter((name) => !cached.has(keyOf(name)));
  const size = (/** @type {(name: string) => number} */ share) =>
    missing.reduce((sum, name) => sum + files[name][2] * share(name), 0);
  let reported = -1;
  onProgress = () => {
    const share = Math.min(99, Math.floor((100 * size((name) => arrived.get(name) ?? 0)) / size(() => 1))) / 100;
    if (share > reported) report(share);
    reported = share;
  };
  const queue = [...missing];
  const cacheSome = async () => {
    for (let name = queue.shift(); name; name = queue.shift())
      if (!(await cache.match(keyOf(name)))) await cache.put(keyOf(name), await download(name));
  };
  const outcomes = await Promise.allSettled(Array.from({ length: PARALLEL_DOWNLOADS }, cacheSome));
  onProgress = () => {};
  const failure = outcomes.find((it) => "reason" in it);
  if (!failure) return;
  // On a full device, part of a download would only take the room that saving a move needs.
  if (failure.reason.name === "QuotaExceededError") await Promise.all(missing.map((name) => cache.delete(keyOf(name))));
  throw failure.reason;
}

/**
 * Downloads one stage's files, and tells the pages how it goes.
 * @param {"downloading" | "finishing"} stage
 */
async function cacheForOffline(stage) {
  try {
    const names = stage === "downloading" ? first : Object.keys(files);
    await cacheFiles(names, (downloaded) => postToPages({ offline: stage, downloaded }));
  } catch (/** @type {any} */ error) {
    if (error.name in FAULTS) await postToPages({ offline: FAULTS[error.name] });
    throw error;
  }
}

/** @type {Promise<void> | null} so that several pages, or one that asks again, share one download and its progress */
let finishing = null;

function cacheTheRest() {
  finishing ??= cacheForOffline("finishing").finally(() => {
    finishing = null;
  });
  return finishing;
}

/** Downloads a new version's files. The old version goes on meanwhile, so the pages hear only of a failure. */
async function cacheUpdate() {
  try {
    await cacheFiles(Object.keys(files), () => {});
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
 * Returns a file from the cache, or downloads it if it has yet to come or the browser has cleared it.
 * @param {string} name
 */
async function file(name) {
  const cached = await (await opened).match(keyOf(name));
  if (cached) return cached;
  const fetched = await download(name);
  await (await opened).put(keyOf(name), fetched.clone()).catch(() => {});
  return fetched;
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
  event.waitUntil(worker.registration.active ? cacheUpdate() : cacheForOffline("downloading")),
);
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim().then(dropOtherVersions)),
);
worker.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data === "take over") return worker.skipWaiting();
  // A page asks for the rest once play has begun, and at each start: the browser may have cleared some files away.
  const answer = (/** @type {boolean} */ whole) => event.ports[0].postMessage(whole);
  event.waitUntil(
    cacheTheRest().then(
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
