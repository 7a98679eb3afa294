// Stores the SQLite database's pages in IndexedDB. Any tab may read them, but only the tab that owns them may write.
// This runs in the page and not in Python's worker, since only a page can revive IndexedDB: see `Database`.

import { Database, resultOf } from "../shared/indexed-db.js";

const ME = Math.random();
/** Keys in the `owner` store: which tab may write, and a number that changes with each write. */
const [OWNER, REVISION] = [0, 1];

const database = new Database("chieubai", ["pages", "owner"]);
/** @type {number | null} the revision that Python has loaded */
let loaded = null;

/**
 * @template T
 * @param {(pages: IDBObjectStore, owner: IDBObjectStore, found: {mine: boolean, revision: number}) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
function transact(work) {
  return database.transact(async (pages, owner) => {
    const [tab, revision = 0] = await Promise.all([OWNER, REVISION].map((key) => resultOf(owner.get(key))));
    return work(pages, owner, { mine: tab === ME, revision });
  });
}

/** @param {any} error */
function faultOf(error) {
  return error?.name === "QuotaExceededError" ? "not_saved" : "no_storage";
}

/** @param {{mine: boolean, revision: number}} found */
function writtenElsewhere({ mine, revision }) {
  return !mine && loaded !== null && loaded !== revision;
}

/** The operations on the stored pages, which the worker calls through the page. */
export const storage = {
  /** @returns {Promise<boolean>} whether another tab has written since Python loaded the pages */
  isStale() {
    return transact((_pages, _owner, found) => writtenElsewhere(found)).catch(() => false);
  },

  /**
   * Makes this tab the owner of the pages.
   * @returns {Promise<{taken: boolean, stale: boolean}>} `taken` if they weren't this tab's until now
   */
  async claim() {
    let outcome = { taken: false, stale: false };
    await transact((_, owner, found) => {
      if (found.mine) return;
      owner.put(ME, OWNER);
      outcome = { taken: true, stale: writtenElsewhere(found) };
    }).catch(() => {}); // the next write will be refused, and say why
    return outcome;
  },

  /** @returns {Promise<Uint8Array | string>} the whole database, or the code of a refusal */
  load() {
    return transact(async (pages, _, { revision }) => {
      const whole = join(await resultOf(pages.getAll()));
      loaded = revision;
      return whole;
    }).catch(faultOf);
  },

  /**
   * Writes the changed pages in one transaction, unless another tab owns them or has written since.
   * @param {[number, Uint8Array][]} changed
   * @param {number} count of all pages
   * @returns {Promise<string>} empty, or the code of a refusal
   */
  async keep(changed, count) {
    const next = Math.random();
    const refusal = await transact((pages, owner, { mine, revision }) => {
      if (revision === next) return ""; // it was committed just as the connection was lost
      if (!mine || revision !== loaded) return "other_tab";
      for (const [number, page] of changed) pages.put(page, number);
      pages.delete(IDBKeyRange.lowerBound(count, true));
      owner.put(next, REVISION);
      return "";
    }).catch(faultOf);
    if (!refusal) loaded = next;
    return refusal;
  },
};

/**
 * Returns the object through which Python's paged SQLite store loads and saves its pages.
 * @param {any} files Python's file system
 * @param {Pick<typeof storage, "load" | "keep">} kept
 */
export function pythonStorage(files, kept) {
  return {
    /** @param {string} path */
    async load(path) {
      const whole = await kept.load();
      if (typeof whole === "string") return whole;
      files.writeFile(path, whole, { canOwn: true });
      return "";
    },

    /**
     * @param {{toJs: () => [number, Uint8Array][]}} changed
     * @param {number} count
     */
    keep: (changed, count) => kept.keep(changed.toJs(), count),
  };
}

/** @param {Uint8Array[]} pages */
function join(pages) {
  const whole = new Uint8Array(pages.length * (pages[0]?.length ?? 0));
  for (const [at, page] of pages.entries()) whole.set(page, at * page.length);
  return whole;
}
