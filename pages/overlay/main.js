import { MapLibreOverlay } from "@deck.gl/maplibre";
import { Map as MapLibreMap } from "maplibre-gl";
import { townMapOptions } from "../maplibre/map-style.js";
import { fetchJson } from "../shared/network.js";
import { card } from "../shared/panels.js";
import { byId, element, factList, formatInteger, loadFonts, showLegend } from "../shared/ui.js";
import { plantTrees, SPECIES } from "./trees.js";

/** @typedef {import("./trees.js").Tree} Tree */

/** Interleaved, the trees share the map's canvas and lie below its labels. Otherwise they have a canvas above it. */
const interleaved = new URLSearchParams(location.search).has("interleaved");

/** What the map has drawn so far, for whoever embeds or scripts the page. */
const app = { ready: false, selectedId: /** @type {number | null} */ (null) };
Object.assign(window, { app });

/** @param {Tree} [tree] */
function describe(tree) {
  if (!tree) return [element("p", "muted", "Click a tree to see its details.")];
  const facts = { Tree: String(tree.id), Street: tree.street, Crown: `${tree.crown.toFixed(1)} m` };
  return [element("p", "headline", SPECIES[tree.species].label), factList(facts)];
}

/** @param {Tree} [selected] */
function treeLayer(selected) {
  return new deck.ScatterplotLayer({
    id: "trees",
    data: trees,
    beforeId: "road-names",
    pickable: true,
    getPosition: (/** @type {Tree} */ tree) => tree.position,
    getRadius: (/** @type {Tree} */ tree) => tree.crown / 2,
    getFillColor: (/** @type {Tree} */ tree) => SPECIES[tree.species].rgb,
    highlightedObjectIndex: selected ? trees.indexOf(selected) : -1,
    highlightColor: [31, 95, 209, 255],
    parameters: { depthCompare: "always" },
  });
}

/** Shows the map, and gives the function that takes it away. */
function mount() {
  /** @type {Tree | undefined} */
  let selected;
  let layer = treeLayer();
  let treesDrawn = false;
  let mapIdle = false;
  const publish = () => {
    if (!treesDrawn || !mapIdle || !map.getCanvas().isConnected) return;
    Object.assign(app, { ready: true, selectedId: selected?.id ?? null });
  };

  const map = new MapLibreMap({ ...townMapOptions(town), zoom: 16.5 });
  const overlay = new MapLibreOverlay({
    interleaved,
    layers: [layer],
    pickingRadius: 3,
    // The pick runs during the press. On a slow renderer it can outlast the default limit, which would lose the click.
    eventRecognizerOptions: { click: { time: Number.POSITIVE_INFINITY } },
    onClick: ({ object }) => {
      selected = object;
      layer = treeLayer(selected);
      overlay.setProps({ layers: [layer] });
      byId("selection").replaceChildren(...describe(selected));
    },
    onAfterRender: () => {
      // A layer whose shaders are still being linked skips its draw and asks for another frame.
      treesDrawn = layer.isLoaded && !layer.getNeedsRedraw();
      publish();
    },
  });
  map.once("load", () => map.addControl(overlay));
  map.on("idle", () => {
    mapIdle = true;
    publish();
  });
  byId("selection").replaceChildren(...describe());

  return () => {
    map.remove();
    Object.assign(app, { ready: false, selectedId: null });
  };
}

const [town] = await Promise.all([fetchJson("/data/town.geojson"), loadFonts()]);
const trees = plantTrees(town);
const placeholder = element("div", "centred", card("The map is hidden", "Show it again to select a tree."));
/** @type {(() => void) | null} */
let unmount = mount();

byId("toggle").addEventListener("click", () => {
  if (unmount) {
    unmount();
    unmount = null;
    byId("view").after(placeholder);
  } else {
    placeholder.remove();
    unmount = mount();
  }
  byId("toggle").textContent = unmount ? "Hide map" : "Show map";
});

// deck.gl redraws every tree to pick under a hovering pointer, and this page shows nothing on hover.
byId("view").addEventListener("mousemove", (event) => event.buttons || event.stopPropagation(), { capture: true });
byId("headline").textContent = `${formatInteger(trees.length)} trees`;
showLegend(SPECIES);
