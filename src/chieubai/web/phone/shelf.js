// The database's pages, in IndexedDB. One tab owns them at a time, and each read and write checks that it still does.

import { Database, resultOf } from "../shared/database.js";

const ME = Math.random();

const database = new Database("chieubai", ["pages", "owner"]);
/** Whether what Python has loaded may be older than what is kept. */
let stale = true;

/**
 * @template T
 * @param {(pages: IDBObjectStore, owner: IDBObjectStore, mine: boolean) => T} work
 */
function transact(work) {
  return database.transact(async (pages, owner) => work(pages, owner, (await resultOf(owner.get(0))) === ME));
}

/** @param {any} error */
function faultOf(error) {
  return error?.name === "QuotaExceededError" ? "not_saved" : "no_storage";
}

/** @returns {Promise<boolean>} whether they weren't this tab's until now */
export function claim() {
  return transact((_, owner, mine) => {
    stale ||= !mine;
    return !mine && Boolean(owner.put(ME, 0));
  }).catch(() => false);
}

/**
 * The `Shelf` of `store/sqlite/paged.py`.
 * @param {any} files Python's file system
 */
export function shelf(files) {
  return {
    /** @param {string} path */
    load: (path) =>
      transact(async (pages, _, mine) => {
        if (!mine) return "other_tab";
        files.writeFile(path, join(await resultOf(pages.getAll())), { canOwn: true });
        stale = false;
        return "";
      }).catch(faultOf),

    /**
     * @param {{toJs: () => [number, Uint8Array][]}} changed
     * @param {number} count
     */
    keep(changed, count) {
      const copies = changed.toJs();
      return transact((pages, _, mine) => {
        if (!mine || stale) return "other_tab";
        for (const [number, page] of copies) pages.put(page, number);
        pages.delete(IDBKeyRange.lowerBound(count, true));
        return "";
      }).catch(faultOf);
    },
  };
}

/** @param {Uint8Array[]} pages */
function join(pages) {
  const whole = new Uint8Array(pages.length * (pages[0]?.length ?? 0));
  for (const [at, page] of pages.entries()) whole.set(page, at * page.length);
  return whole;
}
