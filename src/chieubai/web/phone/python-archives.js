// Fetches the archives of Python's code and data, and unpacks each when it is first needed.

export const FOLDER = new URL("../../python/", import.meta.url).href;
const TAR_BLOCK = 512;
const RETRY_MS = 3000;

/**
 * Fetches an archive, and returns it uncompressed.
 * @param {string} name
 */
export async function fetchArchive(name) {
  const { ok, body } = await fetch(`${FOLDER}${name}.pack`);
  if (!ok) throw new Error(`${name}.pack did not arrive`);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * Unpacks a tar archive into /app. Python's own unpacking would add a second to each start.
 * @param {Uint8Array} tar of plain files
 * @param {any} files Python's file system
 */
export function unpack(tar, files) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const [path, size] = [`/app/${field(345, 155)}/${field(0, 100)}`, Number.parseInt(field(124, 12), 8)];
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, tar.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size), { canOwn: true });
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
}

/** The archives that Python starts without. Each method resolves once those that it needs are unpacked. */
export class LaterArchives {
  /** @type {Map<string, Promise<void>>} */
  #unpacking = new Map();
  #pyodide;
  #onFailure;
  /** @type {string[]} */
  #games;

  /**
   * @param {any} pyodide
   * @param {() => void} onFailure is called when one doesn't arrive. It is tried again until it does.
   */
  constructor(pyodide, onFailure) {
    this.#pyodide = pyodide;
    this.#onFailure = onFailure;
    this.#games = [...pyodide.pyimport("chieubai.registry").GAMES];
  }

  /**
   * Unpacks enough to play one game alone, against any CPU but Hard.
   * @param {string} game
   */
  forGame(game) {
    return this.#need(this.#games.filter((name) => name === game));
  }

  /** Unpacks enough for any request but those that need Hard or the puzzles. */
  forRequests() {
    return this.#need([...this.#games, "extras"]);
  }

  /** Unpacks enough for the requests that read the puzzles, apart from Hard. */
  forPuzzles() {
    return this.#need([...this.#games, "extras", "puzzles"]);
  }

  /**
   * Unpacks what one game's Hard and coach need.
   * @param {string} game
   */
  forHard(game) {
    return this.#need([game, "extras", "numpy", `${game}-weights`]);
  }

  /** @param {string[]} names */
  async #need(names) {
    for (const name of names) if (!this.#unpacking.has(name)) this.#unpacking.set(name, this.#unpack(name));
    await Promise.all(names.map((name) => this.#unpacking.get(name)));
  }

  /** @param {string} name */
  async #unpack(name) {
    for (;;) {
      const tar = await fetchArchive(name).catch(this.#onFailure);
      if (tar) {
        unpack(tar, this.#pyodide.FS);
        return void this.#pyodide.runPython("import sys; sys.path_importer_cache.clear()");
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
