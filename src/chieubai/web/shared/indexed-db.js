// Wraps IndexedDB in promises. Unlike localStorage, it reports a write only once it is on the disk.

/** The errors of a connection that has been closed or lost. */
const DISCONNECTED = ["InvalidStateError", "UnknownError", "AbortError"];
const ATTEMPTS = 3;

/**
 * Returns a promise of an IndexedDB request's result.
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

/** One IndexedDB database, which reconnects when its connection is lost. */
export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #opened = null;
  /** @type {HTMLIFrameElement | null} its IndexedDB is used once the page's own has died */
  #frame = null;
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
   * Does all of the work or none, and resolves once it is on the disk. If the connection is lost, it reconnects and
   * runs the work again. The first run may have been committed by then, so running it twice must be harmless.
   * @template T
   * @param {(...stores: IDBObjectStore[]) => Promise<T>} work it may wait only for its own requests
   */
  async transact(work) {
    for (let attempt = 1; ; attempt++) {
      this.#opened ??= this.#connect();
      const opened = this.#opened;
      try {
        return await this.#commit(await opened, work);
      } catch (error) {
        opened.then((database) => database.close()).catch(() => {});
        if (this.#opened === opened) this.#opened = null;
        if (attempt === ATTEMPTS || !isDisconnection(error)) throw error;
      }
    }
  }

  /**
   * @template T
   * @param {IDBDatabase} database
   * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
   */
  async #commit(database, work) {
    const all = database.transaction(this.#stores, "readwrite", { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      all.oncomplete = resolve;
      all.onabort = () => reject(all.error);
    });
    const working = work(...this.#stores.map((name) => all.objectStore(name)));
    working.catch(() => all.abort()).catch(() => {}); // `abort` throws if it has ended already
    return (await Promise.all([working, done]))[0];
  }

  async #connect() {
    try {
      return await this.#open();
    } catch (error) {
      if (!isDisconnection(error)) throw error;
      // iOS ends WebKit's network process in the background. IndexedDB then stays dead for this document and its
      // workers, but a new document gets a working one. An empty frame is a new document, and needs no reload.
      this.#frame?.remove();
      this.#frame = Object.assign(document.createElement("iframe"), { hidden: true });
      document.documentElement.append(this.#frame); // outside the body, which each screen replaces
      return this.#open();
    }
  }

  #open() {
    const opening = (this.#frame?.contentWindow ?? globalThis).indexedDB.open(this.#name, 1);
    opening.onupgradeneeded = () => this.#stores.map((name) => opening.result.createObjectStore(name));
    return resultOf(opening);
  }
}

/** @param {any} error */
function isDisconnection(error) {
  return DISCONNECTED.includes(error?.name);
}
