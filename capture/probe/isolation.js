// Style sheets that show one canvas alone, or the page without it, so that a screenshot can judge that canvas.
import { labelOf } from "./dom.js";
import { isVisible, liveSurfaces } from "./frames.js";

// capture/image/blank.c knows these two colours: the first is behind everything, the second behind the canvas.
const ALONE = `
  *, ::before, ::after, ::backdrop { visibility: hidden !important; transition: none !important; }
  :root { background: rgb(1 254 3) !important; color-scheme: normal !important;
    visibility: visible !important; scrollbar-color: rgb(1 254 3) rgb(1 254 3) !important; }
  iframe, canvas { border-color: transparent !important; outline: none !important; box-shadow: none !important;
    border-radius: 0 !important; background: none !important; }
  iframe { visibility: visible !important; }
  canvas[data-framegate] { visibility: visible !important; background: rgb(253 2 251) content-box !important; }`;
const WITHOUT = "canvas[data-framegate] { visibility: hidden !important; transition: none !important; }";
const TOUCHABLE = "canvas, img { pointer-events: auto !important; }";

/** @type {Set<DocumentOrShadowRoot>} */
const styledRoots = new Set();
/** @type {CSSStyleSheet | undefined} */
let sheet;
/** @type {Map<Element, number>} those that were visible before anything was hidden, with the id that they are judged under */
const shown = new Map();

/**
 * An adopted style sheet works under any Content-Security-Policy. Each replaces the one before.
 * @param {string} css
 */
export function restyle(css) {
  for (const root of styledRoots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  styledRoots.add(document);
  for (const canvas of shown.keys()) styledRoots.add(/** @type {ShadowRoot} */ (canvas.getRootNode()));
  for (const root of styledRoots) root.adoptedStyleSheets.push(sheet);
}

/** The part of the element that is in the viewport. @param {Element} element */
function boxInView(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
  return { area: Math.max(0, width) * Math.max(0, height), centre: [x + width / 2, y + height / 2] };
}

/**
 * Whether it lies over a map: a canvas of at least half its size or, for a 2D canvas, an image.
 * @param {HTMLCanvasElement} canvas
 * @param {string} kind
 */
function isOverlay(canvas, kind) {
  const { area, centre } = boxInView(canvas);
  const stack = /** @type {ShadowRoot} */ (canvas.getRootNode()).elementsFromPoint(centre[0], centre[1]);
  const isMap = (/** @type {Element} */ below) =>
    shown.has(below) ? boxInView(below).area >= area / 2 : kind === "2d" && below.localName === "img";
  return stack.includes(canvas) && stack.slice(stack.indexOf(canvas) + 1).some(isMap);
}

/**
 * A map may be a grid of canvases, of which any one may be open sea. So its tiles are judged together.
 * @param {HTMLCanvasElement} canvas
 * @param {string} kind
 */
function gridOf(canvas, kind) {
  const isTile = kind === "2d" && canvas.width === canvas.height && getComputedStyle(canvas).position === "absolute";
  return (isTile && canvas.parentElement) || canvas;
}

/** The visible canvases. A 2D canvas on which nothing was ever drawn is no more than an empty element. */
export function listCanvases() {
  const surfaces = liveSurfaces().filter((surface) => isVisible(surface) && (surface.drawn || surface.kind !== "2d"));
  const canvases = surfaces.flatMap(({ id, element, kind }) =>
    element ? { id, element, kind, area: boxInView(element).area } : [],
  );
  const grids = [...Map.groupBy(canvases, ({ element, kind }) => gridOf(element, kind)).values()];
  for (const grid of grids) for (const { element } of grid) shown.set(element, grid[0].id);
  restyle(TOUCHABLE);
  return grids.map((grid) => ({
    id: grid[0].id,
    label: labelOf(grid[0].element),
    area: grid.reduce((sum, { area }) => sum + area, 0),
    isOverlay: grid.every(({ element, kind }) => isOverlay(element, kind)),
  }));
}

/**
 * The page is of no further use after this.
 * @param {number} id of one of the listed canvases, or 0 if it is in another frame
 * @param {boolean} alone or else the page without it
 */
export function isolateCanvas(id, alone) {
  for (const [canvas, other] of shown) canvas.toggleAttribute("data-framegate", other === id);
  restyle(alone ? ALONE : WITHOUT);
}
