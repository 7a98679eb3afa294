// Starts Pyodide, with our code and its libraries on its path.

import { guardWebKit } from "./webkit-workarounds.js";

const FOLDER = new URL("../../python/", import.meta.url).href;
const BLOCK = 512;

/** @param {string} name */
async function fetchPack(name) {
  const { ok, body } = await fetch(FOLDER + name);
  if (!ok) throw new Error(`${name} did not arrive`);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * Unpacks a tar archive into /app. Python's own unpacking would add a second to each start.
 * @param {Uint8Array} tar of plain files
 * @param {any} files Python's file system
 */
function unpack(tar, files) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const [path, size] = [`/app/${field(345, 155)}/${field(0, 100)}`, Number.parseInt(field(124, 12), 8)];
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

/**
 * Starts Python, and returns it with a function that unpacks NumPy when that is first needed.
 * @returns {Promise<{pyodide: any, unpackNumpy: () => Promise<void>}>}
 */
export async function startPython() {
  guardWebKit();
  const packs = Promise.all(["libraries.pack", "app.pack"].map(fetchPack));
  const [{ loadPyodide }, { default: createPyodideModule }, standardLibrary] = await Promise.all([
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
    fetchPack("stdlib.pack"),
  ]);
  const stdLibURL = URL.createObjectURL(new Blob([standardLibrary]));
  const pyodide = await loadPyodide({
    indexURL: FOLDER,
    stdLibURL,
    createPyodideModule,
    // It has no packages of its own to fetch, from here or anywhere.
    lockFileContents: { info: { abi_version: "2026_0", python: "3.14" }, packages: {} },
    packageBaseUrl: FOLDER,
    async fsInit(/** @type {any} */ files) {
      for (const pack of await packs) unpack(pack, files);
    },
    env: { PYTHONPATH: "/app", PYTHONOPTIMIZE: "2", PYTHONDONTWRITEBYTECODE: "1" },
  });
  URL.revokeObjectURL(stdLibURL);
  /** @type {Promise<void> | null} */
  let numpy = null;
  const unpackNumpy = () => {
    numpy ??= fetchPack("numpy.pack").then(
      (pack) => {
        unpack(pack, pyodide.FS);
        pyodide.runPython("import sys; sys.path_importer_cache.clear()");
      },
      (error) => {
        numpy = null;
        throw error;
      },
    );
    return numpy;
  };
  return { pyodide, unpackNumpy };
}
