import { fetchJson, fetchOk } from "../shared/network.js";
import { fetchSession, isCredentialFree } from "../shared/session.js";
import { openStore, sha256 } from "../shared/storage.js";

/**
 * @typedef {{name: string, offset: number, length: number, sha256: string}} Sheet
 * @typedef {{issuedAt: string, source: string, sheets: Sheet[]}} Manifest
 */

const MAX_AGE_MS = 300_000;
const store = await openStore("field-pack");

/** Downloads the pack, and stores its sheets and their manifest in one transaction. */
export async function savePack() {
  const index = new URL("/data/terrain/index.json", location.href);
  const [session, { issuedAt, file, sheets }] = await Promise.all([fetchSession(), fetchJson(index)]);
  const source = new URL(file, index);
  const bytes = await (await fetchOk(`${source}?access_token=${session.accessToken}`)).arrayBuffer();
  /** @type {Manifest} */
  const manifest = { issuedAt, source: source.pathname, sheets };
  const records = manifest.sheets.map(({ name, offset, length }) => [name, bytes.slice(offset, offset + length)]);
  const start = performance.now();
  await store.write({ manifest: JSON.stringify(manifest), ...Object.fromEntries(records) });
  performance.measure("write", { start });
}

/** The stored pack, if there is one. A sheet that is missing or has another digest is null. */
export async function openPack() {
  const [serialized] = await store.read(["manifest"]);
  if (!serialized) return null;
  /** @type {Manifest} */
  const manifest = JSON.parse(serialized);
  /** @type {(ArrayBuffer | undefined)[]} */
  const stored = await store.read(manifest.sheets.map(({ name }) => name));
  const sheets = await Promise.all(
    stored.map(async (bytes, index) =>
      bytes && (await sha256(bytes)) === manifest.sheets[index].sha256 ? bytes : null,
    ),
  );
  const ageMs = Date.now() - Date.parse(manifest.issuedAt);
  const fresh = ageMs <= MAX_AGE_MS;
  const status = {
    resources: sheets.length,
    verified: sheets.filter(Boolean).length,
    digestsMatch: sheets.every(Boolean),
    freshness: fresh ? "fresh" : "stale",
    ageMs,
    fresh,
    credentialFree: isCredentialFree(serialized),
  };
  return { sheets, status };
}
