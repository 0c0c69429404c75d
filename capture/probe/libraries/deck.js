// deck.gl, alone or over a base map.
import { verticesOf } from "./geometry.js";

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
  hits(deck, [x, y], name) {
    const { pickable, visible } = layerNamed(deck, name).props;
    return pickable || !visible ? featuresOf(deck.pickMultipleObjects({ x, y, depth: 3 })) : undefined;
  },
};

/** @param {any} deck */
function viewOf(deck) {
  return deck.viewManager.views[0];
}
