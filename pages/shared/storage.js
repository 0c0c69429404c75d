const STORE = "records";

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Records by key, in an IndexedDB database.
 * @param {string} name
 */
export async function openStore(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  return {
    /** @param {string[]} keys */
    read(keys) {
      const records = database.transaction(STORE).objectStore(STORE);
      return Promise.all(keys.map((key) => resultOf(records.get(key))));
    },
    /**
     * Commits every record, or none.
     * @param {Record<string, unknown>} records
     */
    write(records) {
      const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
      for (const [key, value] of Object.entries(records)) transaction.objectStore(STORE).put(value, key);
      return new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    },
  };
}

/** @param {BufferSource} bytes */
export async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
