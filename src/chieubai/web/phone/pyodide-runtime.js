// Starts Pyodide, with our code and its libraries on its path.

import { FOLDER, fetchArchive, unpack } from "./python-archives.js";
import { guardWebKit } from "./webkit-workarounds.js";

/**
 * Starts Python with the shared code, and returns Pyodide. `LaterArchives` has the games and the rest.
 * @returns {Promise<any>}
 */
export async function startPython() {
  guardWebKit();
  const packs = Promise.all(["libraries", "app"].map(fetchArchive));
  const [{ loadPyodide }, { default: createPyodideModule }, standardLibrary] = await Promise.all([
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
    fetchArchive("stdlib"),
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
  return pyodide;
}
