// deck.gl, alone or over a base map.
import { whenAssigned } from "../assignments.js";
import { countForLayer } from "../drawers.js";
import { digest, summarize } from "../facts.js";
import { urlPattern, verticesOf } from "./geometry.js";

const UNSEEN_PROPS = ["id", "visible", "data", "loadOptions", "updateTriggers", "pickable"];
const POSITION_ACCESSORS = ["getPosition", "getPath", "getPolygon", "getSourcePosition"];

/** The app's own layers, without those that they are made of. @param {any} deck @returns {any[]} */
const layersOf = (deck) => deck.layerManager.getLayers().filter((/** @type {any} */ { parent }) => !parent);
/** @param {any} deck @param {string} name */
const layerNamed = (deck, name) => layersOf(deck).find(({ id }) => id === name);
/** @param {any} deck */
const viewportOf = (deck) => deck.getViewports()[0];

/** @param {any} layer @param {any} object @param {number} index */
function toFeature(layer, object, index) {
  const { props } = layer;
  const properties = object?.properties ?? Object(object);
  function outline() {
    const accessor = POSITION_ACCESSORS.map((name) => props[name]).find((get) => typeof get === "function");
    const shape = accessor?.(object, { index, data: props.data, target: [] }) ?? object.geometry;
    return verticesOf(shape).map((position) => layer.project(position).slice(0, 2));
  }
  // Tiled layers make their objects anew for each pick.
  return {
    layer: layer.id,
    properties,
    id: object?.id,
    key: rowsOf(layer) ? object : JSON.stringify(properties),
    outline,
  };
}

/** @param {any} layer @returns {any[] | undefined} */
function rowsOf({ props: { data } }) {
  return [data, data?.features].find(Array.isArray);
}

/** @param {any[]} picks */
const featuresOf = (picks) => picks.map(({ layer, object, index }) => toFeature(layer, object, index));

/** @param {any} layer @returns {any} */
const rootOf = (layer) => (layer.parent ? rootOf(layer.parent) : layer);

/**
 * What the accessors gave, from the attributes that they filled. Their code would differ with every build.
 * @param {any[]} family a layer and those that it is made of
 */
function accessorFacts(family) {
  const attributes = family.flatMap((layer) => Object.values(layer.getAttributeManager()?.attributes ?? {}));
  const filled = attributes.filter(
    ({ state, settings, value }) => !state.constant && settings.accessor && value?.subarray,
  );
  const byAccessor = Map.groupBy(filled, ({ settings }) =>
    [settings.accessor].flat().find((name) => typeof name === "string"),
  );
  byAccessor.delete(undefined);
  return [...byAccessor].map(([name, same]) => {
    const values = same.map(({ value, numInstances, size }) => value.subarray(0, numInstances * size));
    const first = Array.from(values[0].subarray(0, same[0].size), (number) => Number(Number(number).toPrecision(6)));
    return [name, `[${first}]… ${digest(values)}`];
  });
}

/** @param {any} deck @param {any} layer @returns {import("./adapter.js").Description["layers"][0]} */
function describeLayer(deck, layer) {
  const { id } = layer;
  const family = deck.layerManager.getLayers().filter((/** @type {any} */ other) => rootOf(other) === layer);
  const [rows, { data }] = [rowsOf(layer), layer.props];
  const given = Object.entries(layer.props).filter(
    ([name, value]) => !UNSEEN_PROPS.includes(name) && typeof value !== "function",
  );
  return {
    name: id,
    type: layer.constructor.layerName,
    url: urlPattern(data),
    hidden: !layer.props.visible,
    extent:
      rows && /^(GeoJson|Scatterplot|Path|Polygon|Icon|Text)Layer$/.test(layer.constructor.layerName)
        ? "features"
        : undefined,
    facts: { data: rows ? summarize(rows, "row") : data, ...Object.fromEntries([...accessorFacts(family), ...given]) },
  };
}

/** @param {any} deck */
function describe(deck) {
  const { longitude, latitude, target, zoom, bearing, pitch, rotationX, rotationOrbit } =
    deck.viewManager.getViewState(viewOf(deck).id) ?? {};
  const center = longitude === undefined ? target : [longitude, latitude];
  return {
    camera: { center, zoom, bearing, pitch, rotationX, rotationOrbit },
    layers: layersOf(deck).map((layer) => describeLayer(deck, layer)),
  };
}

/** @param {any} manager */
function watchLayers(manager) {
  countForLayer(manager, ["_initializeLayer"], (_, [layer]) => {
    countForLayer(layer, ["_drawLayer", "_update"], (self) => rootOf(self).id);
    return rootOf(layer).id;
  });
}

/** @type {import("./adapter.js").Adapter} */
export const deck = {
  name: "deck.gl",
  mark: "pickMultipleObjects",
  assigns: "deckPicker",
  element: (deck) => deck.viewManager && viewportOf(deck) && deck.canvas,
  rank: (deck) => (deck.props.controller || viewOf(deck).controller ? 2 : 0),
  project: (deck, lngLat) => viewportOf(deck).project(lngLat).slice(0, 2),
  lacks: [],
  move(deck, { center, bounds, ...rest }) {
    const [viewport, viewId] = [viewportOf(deck), viewOf(deck).id];
    const oldViewState = deck.viewManager.getViewState(viewId);
    const { longitude, latitude, zoom } = bounds ? viewport.fitBounds([bounds.slice(0, 2), bounds.slice(2)]) : {};
    const place = bounds
      ? { longitude, latitude, zoom }
      : center && (viewport.isGeospatial ? { longitude: center[0], latitude: center[1] } : { target: [...center, 0] });
    const viewState = { ...oldViewState, ...place, ...rest, transitionDuration: 0 };
    // As a controller would tell it, so that an app that keeps the view state itself follows.
    const before = deck.props.viewState;
    deck._onViewStateChange({ viewId, viewState, oldViewState, interactionState: {} });
    if (before && before === deck.props.viewState)
      deck.setProps({ viewState: before[viewId] ? { ...before, [viewId]: viewState } : viewState });
  },
  layerNames: (deck) => layersOf(deck).map(({ id }) => id),
  features(deck, name) {
    const layer = layerNamed(deck, name);
    const { width, height } = deck;
    return (
      rowsOf(layer)?.map((object, index) => toFeature(layer, object, index)) ??
      featuresOf(deck.pickObjects({ x: 0, y: 0, width, height, layerIds: [name] }))
    );
  },
  describe,
  watchMap: (deck) => whenAssigned(deck, "layerManager", watchLayers),
  hits(deck, [x, y], name) {
    const { pickable, visible } = layerNamed(deck, name).props;
    return pickable || !visible ? featuresOf(deck.pickMultipleObjects({ x, y, depth: 3 })) : undefined;
  },
};

/** @param {any} deck */
function viewOf(deck) {
  return deck.viewManager.views[0];
}
