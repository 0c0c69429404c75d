import { addProtocol, GPUInitializationError, Map as MapLibreMap } from "maplibre-gl";
import { LAND_USES, PARCEL_LAYER, SOURCE, townStyle } from "../maplibre/map-style.js";
import { card, table } from "../shared/panels.js";
import { byId, element, factList, formatInteger, loadFonts, showLegend } from "../shared/ui.js";

const ARCHIVE = `${location.origin}/data/town.pmtiles`;
const TILE_LAYER = "town";
const HOME = { center: { lng: 0.011, lat: 0.011 }, zoom: 16 };

/** What the map has drawn so far, for whoever embeds or scripts the page. */
const app = { ready: false, selectedId: /** @type {number | null} */ (null), zoom: 0, longitude: 0 };
Object.assign(window, { app });

/** @returns {import("maplibre-gl").StyleSpecification} */
function tiledStyle() {
  const style = townStyle({ type: "FeatureCollection", features: [] });
  return {
    ...style,
    sources: { [SOURCE]: { type: "vector", url: `pmtiles://${ARCHIVE}` } },
    layers: style.layers.map((layer) => ({ ...layer, "source-layer": TILE_LAYER })),
  };
}

/** @param {import("maplibre-gl").MapGeoJSONFeature} [parcel] */
function describe(parcel) {
  if (!parcel) return [element("p", "muted", "Click a parcel to see its details.")];
  const { address, use, area } = parcel.properties;
  const facts = { Parcel: String(parcel.id), "Land use": LAND_USES[use].label, Area: `${formatInteger(area)} m²` };
  return [element("p", "headline", address), factList(facts)];
}

function showMap() {
  const map = new MapLibreMap({
    container: "view",
    style: tiledStyle(),
    ...HOME,
    minZoom: 15,
    maxZoom: 17,
    fadeDuration: 0,
    attributionControl: false,
  });
  const notice = element("div", "centred", card("The map is paused", "It returns when the graphics device does."));
  /** @type {number | null} */
  let selectedId = null;
  /** @param {boolean} selected */
  const highlight = (selected) => {
    if (selectedId !== null)
      map.setFeatureState({ source: SOURCE, sourceLayer: TILE_LAYER, id: selectedId }, { selected });
  };

  map.on("click", ({ point }) => {
    const [parcel] = map.queryRenderedFeatures(point, { layers: [PARCEL_LAYER] });
    highlight(false);
    selectedId = parcel ? Number(parcel.id) : null;
    highlight(true);
    byId("selection").replaceChildren(...describe(parcel));
  });
  map.on("webglcontextlost", () => {
    app.ready = false;
    byId("view").after(notice);
  });
  map.on("webglcontextrestored", () => notice.remove());
  // A restored context gets the style back, but not the state of its features.
  map.on("style.load", () => highlight(true));
  map.on("idle", () => {
    Object.assign(app, { ready: true, selectedId, zoom: map.getZoom(), longitude: map.getCenter().lng });
  });
  byId("home").addEventListener("click", () => map.jumpTo(HOME));
  byId("selection").replaceChildren(...describe());
  showLegend(Object.values(LAND_USES));
}

function showStreetIndex() {
  const index = table(["Street", "Parcels"], Object.entries(streets));
  const fallback = card("The map needs WebGL", "This browser does not offer it, so here is the street index.", index);
  fallback.id = "fallback";
  document.querySelector("main")?.replaceChildren(element("div", "centred", fallback));
  byId("selection").closest("section")?.remove();
  byId("home").remove();
  app.ready = true;
}

const source = new pmtiles.FetchSource(ARCHIVE);
// Chromium's in-memory HTTP cache can give wrong bytes when neighbouring ranges are read again, on any system.
source.chromeWindowsNoCache = true;
const archive = new pmtiles.PMTiles(source);
const protocol = new pmtiles.Protocol();
protocol.add(archive);
addProtocol("pmtiles", protocol.tile);

const [metadata] = await Promise.all([archive.getMetadata(), loadFonts()]);
const { streets } = /** @type {{streets: Record<string, number>}} */ (metadata);
byId("headline").textContent = `${Object.keys(streets).length} streets`;
try {
  showMap();
} catch (error) {
  if (!(error instanceof GPUInitializationError)) throw error;
  showStreetIndex();
}
