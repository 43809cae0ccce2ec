// Levels and projects in the browser's database.

/** @import { Work } from "./types.js" */

const STORE = "works";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {string} */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Each of its promises fails if storage is refused or full. */
export class Shelf {
  /** @type {Promise<IDBDatabase>} */
  #database = (async () => {
    const opening = indexedDB.open("tilehop-editor", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    return answerTo(opening);
  })();

  /** @returns {Promise<Work[]>} */
  async all() {
    return answerTo((await this.#database).transaction(STORE).objectStore(STORE).getAll());
  }

  /**
   * If another tab has saved the work since this one did, this one's becomes a copy with a new id.
   * @param {Work} work
   * @param {boolean} hasChanged False if it was only opened, which concerns no other tab.
   */
  async put(work, hasChanged) {
    const transaction = (await this.#database).transaction(STORE, "readwrite");
    const written = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const store = transaction.objectStore(STORE);
    /** @type {Work | undefined} */
    const stored = await answerTo(store.get(work.id));
    if (stored && stored.revision !== work.revision) work.id = newId();
    if (hasChanged || !stored) work.revision = newId();
    store.put(work);
    transaction.commit();
    await written;
  }

  /**
   * What another tab has made of the work since is kept.
   * @param {Work} work
   */
  async remove(work) {
    const store = (await this.#database).transaction(STORE, "readwrite").objectStore(STORE);
    /** @type {Work | undefined} */
    const stored = await answerTo(store.get(work.id));
    if (stored?.revision === work.revision) await answerTo(store.delete(work.id));
  }
}
