import { LngLatBounds, Map as MapLibreMap, Popup } from "maplibre-gl";
import { byId, element, factList, formatInteger, loadFonts, showLegend, swatch } from "../shared/ui.js";
import { LAND_USES, PARCEL_LAYER, SOURCE, townMapOptions } from "./map-style.js";

/**
 * @typedef {{address: string, use: string, area: number, built: number}} ParcelProperties
 * @typedef {import("geojson").Feature<import("geojson").Polygon, ParcelProperties> & {id: number}} Parcel
 */

/** What the map has drawn so far, for whoever embeds or scripts the page. */
const app = { ready: false, selectedId: /** @type {number | null} */ (null) };
Object.assign(window, { app });

/** @returns {Promise<import("geojson").FeatureCollection>} */
async function fetchTown() {
  const response = await fetch("/data/town.geojson");
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.json();
}

/** @param {Parcel} parcel */
function centreOf({ geometry }) {
  const bounds = new LngLatBounds();
  for (const [longitude, latitude] of geometry.coordinates[0]) bounds.extend([longitude, latitude]);
  return bounds.getCenter();
}

/** @param {Parcel} parcel */
function describe({ id, properties: { address, use, area, built } }) {
  const facts = {
    Parcel: String(id),
    "Land use": LAND_USES[use].label,
    Area: `${formatInteger(area)} m²`,
    Built: String(built),
  };
  return element("div", "", element("h2", "", address), factList(facts));
}

/** @param {Parcel} parcel */
function listRow(parcel) {
  const { address, use } = parcel.properties;
  const row = element("button", "row", swatch(LAND_USES[use].color), address, element("span", "muted", `${parcel.id}`));
  row.id = `parcel-${parcel.id}`;
  row.addEventListener("click", () => {
    const centre = centreOf(parcel);
    if (!map.getBounds().contains(centre)) map.setCenter(centre);
    select(parcel);
  });
  return row;
}

/** @param {Parcel} parcel @param {boolean} selected */
function highlight({ id }, selected) {
  map.setFeatureState({ source: SOURCE, id }, { selected });
  byId(`parcel-${id}`).ariaCurrent = selected ? "true" : null;
}

/** @param {Parcel | undefined} parcel nothing clears the selection */
function select(parcel) {
  if (selection) highlight(selection, false);
  selection = parcel;
  if (!parcel) {
    popup.remove();
    return;
  }
  highlight(parcel, true);
  popup.setLngLat(centreOf(parcel)).setDOMContent(describe(parcel)).addTo(map);
}

const [town] = await Promise.all([fetchTown(), loadFonts()]);
const parcels = /** @type {Parcel[]} */ (town.features.filter(({ properties }) => properties?.kind === "parcel"));
/** @type {Parcel | undefined} */
let selection;

const popup = new Popup({ closeButton: false, closeOnClick: false, focusAfterOpen: false, offset: 20 });
const map = new MapLibreMap({ ...townMapOptions(town), zoom: 16 });

map.on("click", ({ point }) => {
  const [hit] = map.queryRenderedFeatures(point, { layers: [PARCEL_LAYER] });
  select(parcels.find(({ id }) => id === hit?.id));
  if (selection) byId(`parcel-${selection.id}`).scrollIntoView({ block: "center" });
});
map.on("idle", () => {
  app.ready = true;
  app.selectedId = selection?.id ?? null;
});

byId("count").textContent = `${formatInteger(parcels.length)} parcels`;
byId("parcels").append(...parcels.map(listRow));
showLegend(Object.values(LAND_USES));
