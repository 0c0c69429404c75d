// What is taken from the page around a screenshot and at the end of a journey.
import { queryDeep, whyUnseen } from "./dom.js";
import { flushMeasures } from "./events.js";
import { describeSurface, isVisible, liveSurfaces } from "./frames.js";
import { documentAtRest } from "./paint.js";
import { inWindow, pace } from "./realm.js";
import { checkBuilds, shaderSources } from "./shaders.js";
import { describeGl } from "./webgl.js";

// capture/image/blank.c knows these two colours: the first is behind everything, the second behind each canvas.
const ISOLATION = `
  *, ::before, ::after, ::backdrop { visibility: hidden !important; transition: none !important; }
  :root { background: rgb(1 254 3) !important; color-scheme: normal !important;
    visibility: visible !important; scrollbar-color: rgb(1 254 3) rgb(1 254 3) !important; }
  iframe, canvas { border-color: transparent !important; outline: none !important; box-shadow: none !important;
    border-radius: 0 !important; background: none !important; }
  iframe { visibility: visible !important; }
  canvas[data-framegate] { visibility: visible !important; background: rgb(253 2 251) content-box !important; }`;

/** @type {Set<DocumentOrShadowRoot>} */
const styledRoots = new Set();
/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * An adopted style sheet works under any Content-Security-Policy.
 * @param {string} css
 * @param {DocumentOrShadowRoot[]} roots
 */
function restyle(css, roots) {
  for (const root of styledRoots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  styledRoots.clear();
  sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) styledRoots.add(root);
  for (const root of styledRoots) root.adoptedStyleSheets.push(sheet);
}

/** Hides everything but the visible canvases. The page is of no further use. */
export function isolateCanvases() {
  if (!inWindow) return;
  const canvases = liveSurfaces().flatMap((surface) => (isVisible(surface) && surface.element) || []);
  for (const canvas of canvases) canvas.setAttribute("data-framegate", "");
  restyle(ISOLATION, [document, ...canvases.map((canvas) => /** @type {ShadowRoot} */ (canvas.getRootNode()))]);
}

/**
 * Lets transitions end, hides a blinking caret, and gives the boxes of the masked elements in CSS pixels.
 * @param {string[]} selectors
 */
export async function prepareScreenshot(selectors) {
  if (!pace.isExact) await documentAtRest();
  const editing = document.activeElement?.matches(":read-write") || document.activeElement?.shadowRoot;
  if (editing && !sheet) restyle("* { caret-color: transparent !important; }", [document]);
  return selectors.flatMap((selector) =>
    queryDeep(selector).map((masked) => {
      const { x, y, width, height } = masked.getBoundingClientRect();
      return { x, y, width, height };
    }),
  );
}

/** @param {boolean} detail whether to add the shaders and the WebGL metadata, which are equal in every sample */
export function collect(detail) {
  flushMeasures();
  checkBuilds();
  const surfaces = liveSurfaces().filter(({ element, remote }) => remote || element);
  const canvases = surfaces.flatMap((surface) => {
    const { element, kind, drawn } = surface;
    const visible = isVisible(surface);
    if (!element || (!visible && kind === "2d" && !element.isConnected)) return [];
    return { ...describeSurface(surface), drawn, hidden: visible ? undefined : whyUnseen(element) };
  });
  if (!detail) return { canvases };
  const byImportance = [...surfaces.filter((surface) => surface.remote || isVisible(surface)), ...liveSurfaces()];
  const main = byImportance.find(({ kind }) => kind.startsWith("webgl"));
  const shaders = [...shaderSources].map(([source, stage]) => ({ stage, source }));
  return { canvases, shaders, webgl: main && describeGl(main.context) };
}
