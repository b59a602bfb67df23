/**
 * The evidence that is too large for `localStorage`: answers and copies of logs. Every key begins with the fight.
 * A browser may refuse IndexedDB, or run out of room, and the page must work regardless.
 *
 * @typedef {"answers" | "copies"} StoreName
 */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  return (opened ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("overbear", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("answers", { keyPath: ["fight", "seq", "digest"] });
      opening.result.createObjectStore("copies", { keyPath: ["fight", "seat", "number"] });
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const close = () => {
        opening.result.close();
        opened = undefined;
      };
      resolve(Object.assign(opening.result, { onclose: close, onversionchange: close }));
    };
  }));
}

/**
 * Makes one transaction, and gives the result of its request, or undefined if it failed.
 * @param {StoreName} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
export async function transact(name, mode, work) {
  try {
    const transaction = (await database()).transaction(name, mode);
    const request = work(transaction.objectStore(name));
    return await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort })).then(
      () => request.result,
    );
  } catch {
    return undefined;
  }
}

/**
 * @param {StoreName} name
 * @param {string[]} prefix Of their keys.
 * @returns {Promise<any[]>}
 */
export async function readAll(name, ...prefix) {
  return (await transact(name, "readonly", (store) => store.getAll(startingWith(prefix)))) ?? [];
}

/**
 * @param {StoreName} name
 * @param {string[]} prefix Of their keys.
 */
export async function deleteAll(name, ...prefix) {
  await transact(name, "readwrite", (store) => store.delete(startingWith(prefix)));
}

/**
 * An array sorts after every number and text.
 * @param {string[]} prefix
 */
function startingWith(prefix) {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}
