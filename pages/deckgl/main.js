import { byId, element, factList, formatInteger, loadFonts, showLegend, swatch } from "../shared/ui.js";
import { copiedBytes, planeViewProps, toBinaryData } from "./adapter.js";
import { DEPTH_BANDS, depthBand, generateCatalogue } from "./catalogue.js";

const DEFAULT_POINTS = 10_000;
const MAX_POINTS = 5_000_000;

function requestedPoints() {
  const text = new URLSearchParams(location.search).get("points");
  const points = Number(text ?? DEFAULT_POINTS);
  if (!Number.isInteger(points) || points < 1 || points > MAX_POINTS) {
    throw new RangeError(`?points= must be a whole number from 1 to ${MAX_POINTS}, not "${text}"`);
  }
  return points;
}

function showDepths() {
  const counts = DEPTH_BANDS.map(() => 0);
  for (const depth of catalogue.depths) counts[depthBand(depth)]++;
  const rows = DEPTH_BANDS.map(({ label, color }, band) => {
    const bar = swatch(color);
    bar.style.width = `${(100 * counts[band]) / Math.max(...counts)}%`;
    return element("li", "", element("span", "muted", label), bar, element("span", "", formatInteger(counts[band])));
  });
  byId("depths").append(...rows);
}

/** @param {number} row @returns {[number, number]} */
function positionOf(row) {
  return [catalogue.positions[2 * row], catalogue.positions[2 * row + 1]];
}

/** @param {number | null} row */
function describe(row) {
  if (row === null) return [element("p", "muted", "Click an event to see its details.")];
  const [east, north] = positionOf(row);
  return [
    element("p", "headline", `M ${catalogue.magnitudes[row].toFixed(1)}`),
    factList({
      Event: String(catalogue.ids[row]),
      Depth: `${catalogue.depths[row].toFixed(1)} km`,
      Easting: `${east.toFixed(1)} km`,
      Northing: `${north.toFixed(1)} km`,
    }),
  ];
}

/** @param {number} row */
function selectionRing(row) {
  return new deck.ScatterplotLayer({
    id: "selection",
    data: [row],
    getPosition: positionOf,
    getRadius: catalogue.radii[row] + 5,
    radiusUnits: "pixels",
    filled: false,
    stroked: true,
    getLineColor: [255, 255, 255],
    getLineWidth: 2,
    lineWidthUnits: "pixels",
  });
}

/** @param {number | null} row null clears the selection */
function select(row) {
  selectedRow = row;
  byId("selection").replaceChildren(...describe(row));
  events = events.clone({});
  view.setProps({ layers: [events, row !== null && selectionRing(row)] });
}

const catalogue = generateCatalogue(requestedPoints());
const conversionStart = performance.now();
const data = toBinaryData(catalogue);
performance.measure("conversion", { start: conversionStart });

let events = new deck.ScatterplotLayer({ id: "events", data, radiusUnits: "pixels", pickable: true });
/** @type {number | null} */
let selectedRow = null;

/** What the view has drawn so far, for whoever embeds or scripts the page. */
const app = {
  ready: false,
  selectedId: /** @type {number | null} */ (null),
  pointCount: () => events.getNumInstances(),
  copiedBytes: () => copiedBytes(catalogue, events),
};
Object.assign(window, { app });

await loadFonts();

// deck.gl redraws every point to pick under a hovering pointer, and this page shows nothing on hover.
byId("view").addEventListener(
  "mousemove",
  (event) => {
    if (event.buttons === 0) event.stopPropagation();
  },
  { capture: true },
);

const view = new deck.Deck({
  ...planeViewProps(byId("view"), { maxZoom: 7 }),
  pickingRadius: 3,
  onClick: ({ picked, index }) => select(picked ? index : null),
  onAfterRender: () => {
    // A layer whose shaders are still being linked skips its draw and asks for another frame.
    if (!events.isLoaded || view.needsRedraw()) return;
    app.ready = true;
    app.selectedId = selectedRow === null ? null : catalogue.ids[selectedRow];
  },
});

byId("count").textContent = `${formatInteger(catalogue.length)} events`;
showDepths();
showLegend(DEPTH_BANDS);
select(null);
