import { copiedBytes, planeViewProps, toBinaryData } from "../deckgl/adapter.js";
import { DEPTH_BANDS } from "../deckgl/catalogue.js";
import { card } from "../shared/panels.js";
import { byId, element, factList, formatInteger, loadFonts, showLegend } from "../shared/ui.js";

/** @typedef {import("../deckgl/catalogue.js").Catalogue} Catalogue */

const SIZES = [100_000, 1_000_000];

/** What the view has drawn so far, for whoever embeds or scripts the page. */
const app = {
  ready: false,
  selectedId: /** @type {number | null} */ (null),
  pointCount: 0,
  copiedBytes: 0,
  frameRate: /** @type {((frames: number) => Promise<number>) | null} */ (null),
};
Object.assign(window, { app });

function requestedPoints() {
  const text = new URLSearchParams(location.search).get("points");
  const points = Number(text ?? SIZES[0]);
  if (!SIZES.includes(points)) throw new RangeError(`?points= must be ${SIZES.join(" or ")}, not "${text}"`);
  return points;
}

/** @param {number} length @returns {Promise<Catalogue>} */
function loadCatalogue(length) {
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage(length);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("The catalogue's worker failed"));
    worker.onmessage = ({ data: { catalogue, sentAt } }) => {
      performance.measure("transfer", { start: Math.min(sentAt - performance.timeOrigin, performance.now()) });
      worker.terminate();
      resolve(catalogue);
    };
  });
}

/** @param {Catalogue} catalogue @param {number | null} row */
function describe({ magnitudes, ids, depths }, row) {
  if (row === null) return [element("p", "muted", "Click an event to see its details.")];
  const facts = { Event: String(ids[row]), Depth: `${depths[row].toFixed(1)} km` };
  return [element("p", "headline", `M ${magnitudes[row].toFixed(1)}`), factList(facts)];
}

/**
 * Redraws the view so many times, and gives the finished frames a second.
 * @param {Pick<import("@deck.gl/core").Deck, "getCanvas" | "redraw">} view
 * @param {number} frames
 */
async function frameRate(view, frames) {
  const gl = /** @type {WebGL2RenderingContext} */ (view.getCanvas()?.getContext("webgl2"));
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    view.redraw("frame rate");
    // Reading a pixel waits for the drawing, which would otherwise only be queued.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  return (1000 * frames) / (performance.now() - start);
}

/** @param {Catalogue} catalogue */
function show(catalogue) {
  const start = performance.now();
  const data = toBinaryData(catalogue);
  performance.measure("conversion", { start });

  const radiusScale = (10_000 / catalogue.length) ** 0.25;
  const events = new deck.ScatterplotLayer({ id: "events", data, radiusUnits: "pixels", radiusScale, pickable: true });
  let uploaded = false;
  const view = new deck.Deck({
    ...planeViewProps(byId("view"), { maxZoom: 9 }),
    layers: [events],
    onClick: ({ picked, index }) => {
      performance.measure("pick", { start: pressedAt });
      byId("selection").replaceChildren(...describe(catalogue, picked ? index : null));
      app.selectedId = picked ? catalogue.ids[index] : null;
    },
    onAfterRender: () => {
      if (!uploaded && events.isLoaded) {
        // deck.gl's own timer covers filling the layer's buffers, without the linking of its shaders.
        const duration = events.context.stats.get("Update Attributes").time;
        performance.measure("upload", { end: performance.now(), duration });
        uploaded = true;
      }
      if (!events.isLoaded || view.needsRedraw()) return;
      Object.assign(app, { ready: true, pointCount: events.getNumInstances() });
      app.copiedBytes = copiedBytes(catalogue, events);
    },
  });

  app.frameRate = (frames) => frameRate(view, frames);
  byId("headline").textContent = `${formatInteger(catalogue.length)} events`;
  byId("selection").replaceChildren(...describe(catalogue, null));
  byId("close").onclick = () => {
    const still = stillOf(/** @type {HTMLCanvasElement} */ (view.getCanvas()));
    const start = performance.now();
    view.finalize();
    performance.measure("disposal", { start });
    showClosed(still);
  };
}

/** @param {HTMLCanvasElement} canvas */
function stillOf(canvas) {
  const still = element("canvas", "");
  still.width = (canvas.clientWidth * 2) / 3;
  still.height = (canvas.clientHeight * 2) / 3;
  still.getContext("2d", { willReadFrequently: true })?.drawImage(canvas, 0, 0, still.width, still.height);
  return still;
}

/** @param {HTMLCanvasElement} still */
function showClosed(still) {
  byId("close").onclick = null;
  byId("close").toggleAttribute("disabled", true);
  const notice = card("The archive is closed", "This was the last view. Reload to open it again.", still);
  document.querySelector("main")?.append(element("div", "centred", notice));
  Object.assign(app, { pointCount: 0, frameRate: null });
}

let pressedAt = 0;
byId("view").addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), { capture: true });
// deck.gl redraws every point to pick under a hovering pointer, and this page shows nothing on hover.
byId("view").addEventListener("mousemove", (event) => event.buttons || event.stopPropagation(), { capture: true });
showLegend(DEPTH_BANDS);
await Promise.all([loadCatalogue(requestedPoints()), loadFonts()]).then(([catalogue]) => show(catalogue));
