// The database's pages, in IndexedDB. One tab owns them at a time, and each read and write checks that it still does.

const ME = Math.random();

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open("chieubai", 1);
  opening.onupgradeneeded = () => ["pages", "owner"].map((name) => opening.result.createObjectStore(name));
  return resultOf(opening);
}

/**
 * Resolves once all of the work is on the disk.
 * @template T
 * @param {(pages: IDBObjectStore, owner: IDBObjectStore, mine: boolean) => T} work
 */
async function transact(work) {
  try {
    opened ??= connect();
    const all = (await opened).transaction(["pages", "owner"], "readwrite", { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      all.oncomplete = resolve;
      all.onabort = () => reject(all.error);
    });
    const owner = all.objectStore("owner");
    const working = resultOf(owner.get(0)).then((tab) => work(all.objectStore("pages"), owner, tab === ME));
    working.catch(() => all.abort()).catch(() => {}); // unless it has been already
    return (await Promise.all([working, done]))[0];
  } catch (error) {
    // Safari closes a connection under a page that was in the background, so the next try has a new one.
    opened?.then((database) => database.close()).catch(() => {});
    opened = null;
    throw error;
  }
}

/** @param {any} error */
function faultOf(error) {
  return error?.name === "QuotaExceededError" ? "not_saved" : "no_storage";
}

/** @returns {Promise<boolean>} whether they weren't this tab's until now */
export function claim() {
  return transact((_, owner, mine) => !mine && Boolean(owner.put(ME, 0))).catch(() => false);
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
        return "";
      }).catch(faultOf),

    /**
     * @param {{toJs: () => [number, Uint8Array][]}} changed
     * @param {number} count
     */
    keep(changed, count) {
      const copies = changed.toJs();
      return transact((pages, _, mine) => {
        if (!mine) return "other_tab";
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
