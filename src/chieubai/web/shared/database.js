// A database in the browser. Unlike localStorage, it has a change on the disk before it says so.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #opened = null;
  #name;
  #stores;

  /**
   * @param {string} name
   * @param {string[]} stores
   */
  constructor(name, stores) {
    this.#name = name;
    this.#stores = stores;
  }

  /**
   * Does all of the work or none, and resolves once it is on the disk.
   * @template T
   * @param {(...stores: IDBObjectStore[]) => Promise<T>} work it may wait only for its own requests
   */
  async transact(work) {
    try {
      this.#opened ??= this.#connect();
      const all = (await this.#opened).transaction(this.#stores, "readwrite", { durability: "strict" });
      const done = new Promise((resolve, reject) => {
        all.oncomplete = resolve;
        all.onabort = () => reject(all.error);
      });
      const working = work(...this.#stores.map((name) => all.objectStore(name)));
      working.catch(() => all.abort()).catch(() => {}); // unless it has been already
      return (await Promise.all([working, done]))[0];
    } catch (error) {
      // Safari closes a connection under a page that was in the background, so the next try has a new one.
      this.#opened?.then((database) => database.close()).catch(() => {});
      this.#opened = null;
      throw error;
    }
  }

  async #connect() {
    const opening = indexedDB.open(this.#name, 1);
    opening.onupgradeneeded = () => this.#stores.map((name) => opening.result.createObjectStore(name));
    return resultOf(opening);
  }
}
