// What is taken from the page around a screenshot and at the end of a journey.
import { queryDeep, whyUnseen } from "./dom.js";
import { listDrawers } from "./drawers.js";
import { flushMeasures } from "./events.js";
import { describeSurface, isVisible, liveSurfaces } from "./frames.js";
import { restyle } from "./isolation.js";
import { documentAtRest } from "./paint.js";
import { pace } from "./realm.js";
import { checkBuilds, shaderSources } from "./shaders.js";
import { describeGl } from "./webgl.js";

/**
 * Lets transitions end, hides a blinking caret, and gives the boxes of the masked elements in CSS pixels.
 * @param {string[]} selectors
 */
export async function prepareScreenshot(selectors) {
  if (!pace.isExact) await documentAtRest();
  const editing = document.activeElement?.matches(":read-write") || document.activeElement?.shadowRoot;
  if (editing) restyle("* { caret-color: transparent !important; }");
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
  const drawers = listDrawers();
  if (!detail) return { canvases, drawers };
  const byImportance = [...surfaces.filter((surface) => surface.remote || isVisible(surface)), ...liveSurfaces()];
  const main = byImportance.find(({ kind }) => kind.startsWith("webgl"));
  const shaders = [...shaderSources].map(([source, stage]) => ({ stage, source }));
  return { canvases, drawers, shaders, webgl: main && describeGl(main.context) };
}
