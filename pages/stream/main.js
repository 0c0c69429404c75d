import { fetchJson } from "../shared/network.js";
import { card, table } from "../shared/panels.js";
import { isCredentialFree } from "../shared/session.js";
import { byId, factList, formatInteger, loadFonts } from "../shared/ui.js";

/**
 * @typedef {[id: number, kind: number, installed: number, position?: [number, number]]} Row
 * @typedef {{kinds: string[], rows: Row[], next: string | null}} Page
 * @typedef {import("geojson").Feature<import("geojson").Point | null, {kind: string, installed: number}>} Asset
 */

const LISTED = 16;
const withGeometry = new URLSearchParams(location.search).get("geometry") !== "false";

/**
 * Follows the service's links from page to page.
 * @param {URL} first
 * @returns {AsyncGenerator<{features: Asset[], hadCursor: boolean}>}
 */
async function* pagesFrom(first) {
  for (let url = /** @type {URL | null} */ (first); url; ) {
    /** @type {Page} */
    const { kinds, rows, next } = await fetchJson(url);
    yield {
      hadCursor: url.searchParams.has("cursor"),
      features: rows.map(([id, kind, installed, coordinates]) => ({
        type: "Feature",
        id,
        geometry: coordinates ? { type: "Point", coordinates } : null,
        properties: { kind: kinds[kind], installed },
      })),
    };
    url = next === null ? null : new URL(next, url);
  }
}

function showList() {
  const headings = ["Asset", "Kind", "Installed", ...(withGeometry ? ["Longitude", "Latitude"] : [])];
  const rows = assets.slice(0, LISTED).map(({ id, properties, geometry }) => {
    const position = geometry?.coordinates.map((degrees) => degrees.toFixed(5)) ?? [];
    return [String(id), properties.kind, properties.installed, ...position];
  });
  byId("sheet").replaceChildren(card("Assets", `The first ${rows.length}, by number.`, table(headings, rows)));
}

function showTotals() {
  /** @type {Record<string, number>} */
  const counts = {};
  for (const { properties } of assets) counts[properties.kind] = (counts[properties.kind] ?? 0) + 1;
  const kinds = Object.keys(counts).sort();
  byId("kinds").append(factList(Object.fromEntries(kinds.map((kind) => [kind, formatInteger(counts[kind])]))));
  byId("transfer").append(factList({ Pages: String(pages), Geometry: withGeometry ? "Included" : "Left out" }));
}

/** @type {Asset[]} */
const assets = [];
let pages = 0;
let cursorPresent = false;

/** What has been loaded so far, for whoever embeds or scripts the page. */
const app = {
  ready: false,
  featuresPerSecond: 0,
  status() {
    const status = {
      features: assets.length,
      geometries: assets.filter(({ geometry }) => geometry).length,
      pages,
      cursorPresent,
      inOrder: assets.every(({ id }, index) => index === 0 || Number(id) > Number(assets[index - 1].id)),
    };
    return { ...status, credentialFree: isCredentialFree(JSON.stringify(assets)) };
  },
};
Object.assign(window, { app });

await loadFonts();
const start = performance.now();
const first = new URL(`/data/assets/${withGeometry ? "located" : "plain"}/1.json`, location.href);
for await (const { features, hadCursor } of pagesFrom(first)) {
  assets.push(...features);
  cursorPresent ||= hadCursor;
  if (++pages === 1) {
    performance.measure("firstPage", { start });
    showList();
  }
  byId("headline").textContent = `${formatInteger(assets.length)} assets`;
}
app.featuresPerSecond = (1000 * assets.length) / performance.measure("total", { start }).duration;
showTotals();
app.ready = true;
