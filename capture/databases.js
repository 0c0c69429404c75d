// Restores one origin's IndexedDB and origin private file system from Playwright's storageState.

/** @type {Record<string, any>} */
const TYPED_ARRAYS = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bi64: BigInt64Array,
  bui64: BigUint64Array,
};

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** What JSON cannot hold is an object with one of these keys. @type {Record<string, (encoded: any) => unknown>} */
const LEAVES = {
  v: (word) => (word === "undefined" ? undefined : word === "null" ? null : Number(word)),
  d: (date) => new Date(date),
  bi: BigInt,
  r: ({ p, f }) => new RegExp(p, f),
  e: ({ m, n, s }) => Object.assign(new Error(m), { name: n, stack: s }),
  ab: ({ b }) => bytesOf(b).buffer,
  ta: ({ b, k }) => new TYPED_ARRAYS[k](bytesOf(b).buffer),
};

/** Containers are arrays that begin with one of these. @type {Record<string, any>} */
const CONTAINERS = { a: Array, o: Object, m: Map, s: Set };

/** Older versions write {a: [...]} and {o: [{k, v}]}. @param {any} encoded @returns {any[] | undefined} */
function asContainer(encoded) {
  if (Array.isArray(encoded)) return encoded;
  if (encoded.a) return ["a", ...encoded.a];
  return encoded.o && ["o", ...encoded.o.flatMap((/** @type {any} */ { k, v }) => [k, v])];
}

/** @param {any} encoded @param {unknown[]} containers in the order in which they began, for references @returns {any} */
function decode(encoded, containers = []) {
  if (typeof encoded !== "object" || encoded === null) return encoded;
  if (encoded.ref) return containers[encoded.ref - 1];
  const [kind, ...parts] = asContainer(encoded) ?? Object.keys(encoded);
  if (Object.hasOwn(LEAVES, kind)) return LEAVES[kind](encoded[kind]);
  if (!Object.hasOwn(CONTAINERS, kind)) throw new Error(`a value has the unknown encoding "${kind}"`);
  const container = new CONTAINERS[kind]();
  containers.push(container);
  const items = parts.map((part) => decode(part, containers));
  for (const [index, item] of items.entries()) {
    if (kind === "a") container.push(item);
    else if (kind === "s") container.add(item);
    else if (index % 2 && kind === "m") container.set(items[index - 1], item);
    else if (index % 2) container[items[index - 1]] = item;
  }
  return container;
}

/** @param {IDBDatabase} database @param {any} saved */
function restoreStore(database, { name, autoIncrement, keyPath, keyPathArray, indexes = [], records = [] }) {
  const store = database.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
  for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath, index);
  for (const record of records)
    store.add("value" in record ? record.value : decode(record.valueEncoded), record.key ?? decode(record.keyEncoded));
}

/** @param {any} saved */
function restoreDatabase({ name, version, stores }) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    const fail = (/** @type {any} */ error) => reject(new Error(`the database "${name}": ${error.message}`));
    request.onerror = () => fail(request.error);
    request.onsuccess = () => resolve(request.result.close());
    request.onupgradeneeded = () => {
      request.result.onerror = ({ target }) => fail(/** @type {IDBRequest} */ (target).error);
      try {
        for (const store of stores) restoreStore(request.result, store);
      } catch (error) {
        fail(error);
      }
    };
  });
}

/** @param {{path: string, type: string, base64: string}} saved */
async function restoreFile({ path, type, base64 }) {
  const names = path.split("/");
  const fileName = type === "file" ? names.pop() : undefined;
  let folder = await navigator.storage.getDirectory();
  for (const name of names) folder = await folder.getDirectoryHandle(name, { create: true });
  if (!fileName) return;
  const stream = await (await folder.getFileHandle(fileName, { create: true })).createWritable();
  await stream.write(bytesOf(base64));
  await stream.close();
}

/** @param {{databases: any[] | null, files: any[] | null}} saved */
export async function start({ databases, files }) {
  for (const database of databases ?? []) await restoreDatabase(database);
  for (const file of files ?? []) await restoreFile(file);
}
