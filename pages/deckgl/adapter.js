// Presents a columnar batch to deck.gl's ScatterplotLayer without copying it, and sets up the view that shows it.

/**
 * @typedef {object} PointBatch
 * @property {number} length
 * @property {Uint32Array} ids stable across batches, unlike row numbers
 * @property {Float32Array} positions x and y for each row
 * @property {Float32Array} radii
 * @property {Uint8ClampedArray} colors red, green, blue and alpha for each row
 */

/** Each column, with the accessor that it replaces and the layer attribute that it ends up in. */
const BINDINGS = /** @type {const} */ ([
  { column: "positions", layout: { size: 2 }, accessor: "getPosition", attribute: "instancePositions" },
  { column: "radii", layout: { size: 1 }, accessor: "getRadius", attribute: "instanceRadius" },
  { column: "colors", layout: { size: 4, type: "unorm8" }, accessor: "getFillColor", attribute: "instanceFillColors" },
]);

/** @param {PointBatch} batch */
export function toBinaryData(batch) {
  const attributes = BINDINGS.map(({ column, layout, accessor }) => [accessor, { value: batch[column], ...layout }]);
  return { length: batch.length, attributes: Object.fromEntries(attributes) };
}

/**
 * The bytes of the batch's columns that a drawn layer holds in any memory but the batch's own.
 * @param {PointBatch} batch
 * @param {import("@deck.gl/core").Layer} layer
 */
export function copiedBytes(batch, layer) {
  const attributes = layer.getAttributeManager()?.getAttributes();
  let bytes = 0;
  for (const { column, attribute } of BINDINGS) {
    const held = attributes?.[attribute]?.value;
    if (!ArrayBuffer.isView(held)) throw new Error(`Layer ${layer.id} holds no ${attribute}`);
    if (held.buffer !== batch[column].buffer) bytes += batch[column].byteLength;
  }
  return bytes;
}

/**
 * The props of a Deck that pans and zooms over the batch's plane, and reports a click at once.
 * @param {HTMLElement} parent
 * @param {{maxZoom: number}} limits
 * @returns {import("@deck.gl/core").DeckProps<import("@deck.gl/core").OrthographicView>}
 */
export function planeViewProps(parent, { maxZoom }) {
  return {
    parent: /** @type {HTMLDivElement} */ (parent),
    deviceProps: { type: "webgl" },
    views: new deck.OrthographicView({ flipY: false }),
    initialViewState: { target: [0, 0], zoom: 3, minZoom: 2, maxZoom },
    // With either double-click gesture on, every click waits to see whether a second one follows.
    controller: { doubleClickZoom: false, doubleClickDragZoom: false },
    // The pick runs during the press. On a slow renderer it can outlast the default limit, which would lose the click.
    eventRecognizerOptions: { click: { time: Number.POSITIVE_INFINITY } },
  };
}
