// What the adapters share.

/**
 * @param {any} shape a GeoJSON geometry, or positions nested to any depth
 * @returns {import("./adapter.js").Pair[]}
 */
export function verticesOf(shape) {
  const parts = shape?.geometries ?? shape?.coordinates ?? shape;
  if (!parts?.length) return [];
  return typeof parts[0] === "number" ? [parts] : Array.from(parts).flatMap(verticesOf);
}

/**
 * Names the layers of a library that gives them no ids: by the app's own word for each, or else by kind and number.
 * @template Layer
 * @param {Layer[]} layers
 * @param {(layer: Layer) => unknown} ownName
 * @param {(layer: Layer) => string} kind
 */
export function nameLayers(layers, ownName, kind) {
  /** @type {Map<string, Layer>} */
  const named = new Map();
  for (const layer of layers) {
    const own = ownName(layer);
    const stem = typeof own === "string" && own ? own : kind(layer);
    let name = stem;
    for (let number = 2; named.has(name); number++) name = `${stem} ${number}`;
    named.set(name, layer);
  }
  return named;
}

/**
 * What the paths of a source's requests contain, with * for what varies from tile to tile.
 * @param {unknown} template
 */
export function urlPattern(template) {
  if (typeof template !== "string") return undefined;
  return URL.parse(template.replace(/^pmtiles:\/\//, "").replace(/\{[^}]*\}/g, "*"), document.baseURI)?.pathname;
}
