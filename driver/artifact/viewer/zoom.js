// The pixel zoom: a cursor on the whole image, and a loupe on each side with the colour under it.
/** @import { ImagePair } from "./report.js" */
import { el, refill } from "./dom.js";
import { counted, dotted, largest } from "./format.js";
import { outlines, picture, placeBox } from "./images.js";
import { changedPixelIn, colourAt, deltaBetween, hexColour, rasterOf } from "./raster.js";
import { aside, button } from "./widgets.js";

const LOUPE = { width: 384, height: 192 };
const ZOOM_KEYS =
  "Click or drag to choose a pixel. Arrow keys move a pixel, or ten with Shift. N and P go to the regions; + and − zoom.";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLImageElement | undefined} image
 * @param {{x: number, y: number, scale: number}} cursor
 */
function drawLoupe(canvas, image, { x, y, scale }) {
  const context = canvas.getContext("2d");
  if (!context) return;
  const [left, top] = [(LOUPE.width - scale) / 2, (LOUPE.height - scale) / 2];
  context.reset();
  context.imageSmoothingEnabled = false;
  if (image)
    context.drawImage(
      image,
      left - x * scale,
      top - y * scale,
      image.naturalWidth * scale,
      image.naturalHeight * scale,
    );
  for (const [index, colour] of ["#fff", "#000"].entries()) {
    context.strokeStyle = colour;
    context.strokeRect(left - index - 0.5, top - index - 0.5, scale + 2 * index + 1, scale + 2 * index + 1);
  }
}

/** @param {number[] | undefined} colour */
function swatch(colour) {
  if (!colour) return aside("no colour to read");
  return el("code", "colour", el("i", { style: `background: ${hexColour(colour)}` }), hexColour(colour));
}

/** @param {number[]} [old] @param {number[]} [now] */
function describeDelta(old, now) {
  if (!old || !now) return "";
  const delta = deltaBetween(old, now);
  return delta ? `differs by ${counted(delta, "level")}` : "the same";
}

/** @param {ImagePair} pair @param {Promise<(HTMLImageElement | undefined)[]>} loading old, new and diff */
export function zoomView(pair, loading) {
  const view = el("div", "zoom");
  loading.then((images) => {
    refill(view, zoomParts(pair, images.slice(0, 2)));
    view.scrollIntoView({ block: "nearest" });
  });
  return view;
}

/** @param {ImagePair} pair @param {(HTMLImageElement | undefined)[]} images old and new */
function zoomParts(pair, images) {
  const { regions } = pair;
  const rasters = images.map(rasterOf);
  const [width, height] = /** @type {const} */ (["naturalWidth", "naturalHeight"]).map((side) =>
    largest([images[0]?.[side], images[1]?.[side]], 1),
  );
  const cursor = { x: width >> 1, y: height >> 1, scale: 12, region: 0 };
  const marker = el("i", "cursor");
  const place = el("output", "place");
  const regionName = el("span", "region-name");
  const loupes = images.map(() => ({ canvas: el("canvas", LOUPE), colour: el("output") }));

  /** @param {{x: number, y: number}} to */
  const moveTo = (to) => {
    const x = Math.min(width - 1, Math.max(0, Math.floor(to.x)));
    const y = Math.min(height - 1, Math.max(0, Math.floor(to.y)));
    Object.assign(cursor, { x, y });
    const [across, down] = [LOUPE.width / cursor.scale, LOUPE.height / cursor.scale];
    placeBox(marker, x + 0.5 - across / 2, y + 0.5 - down / 2, across, down);
    const colours = rasters.map((raster) => colourAt(raster, x, y));
    for (const [side, { canvas, colour }] of loupes.entries()) {
      drawLoupe(canvas, images[side], cursor);
      refill(colour, swatch(colours[side]));
    }
    place.textContent = dotted(`${x}, ${y}`, describeDelta(colours[0], colours[1]), `${cursor.scale}×`);
  };
  /** @param {number} step */
  const stepRegion = (step) => {
    if (!regions.length) return moveTo(cursor);
    cursor.region = (cursor.region + step + regions.length) % regions.length;
    regionName.textContent = `Region ${cursor.region + 1} of ${regions.length}`;
    moveTo(changedPixelIn(regions[cursor.region], rasters[0], rasters[1]));
  };
  /** @param {number} step */
  const magnify = (step) => {
    const scales = [2, 4, 8, 12, 24, 48];
    cursor.scale = scales[scales.indexOf(cursor.scale) + step] ?? cursor.scale;
    moveTo(cursor);
  };

  const attributes = { class: "stage", tabindex: 0, role: "application", "aria-label": ZOOM_KEYS };
  const stage = el("div", attributes, picture(pair.new, pair.newLabel), outlines(regions), marker);
  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const box = stage.getBoundingClientRect();
    moveTo({ x: ((clientX - box.x) / box.width) * width, y: ((clientY - box.y) / box.height) * height });
  };
  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    follow(event);
  });
  stage.addEventListener("pointermove", (event) => stage.hasPointerCapture(event.pointerId) && follow(event));
  stage.addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => moveTo({ ...cursor, x: cursor.x - stride }),
      ArrowRight: () => moveTo({ ...cursor, x: cursor.x + stride }),
      ArrowUp: () => moveTo({ ...cursor, y: cursor.y - stride }),
      ArrowDown: () => moveTo({ ...cursor, y: cursor.y + stride }),
      n: () => stepRegion(1),
      p: () => stepRegion(-1),
      "+": () => magnify(1),
      "=": () => magnify(1),
      "-": () => magnify(-1),
    };
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  stepRegion(0);

  const tools = [
    regions.length && [
      button("‹", () => stepRegion(-1), { "aria-label": "Previous region" }),
      regionName,
      button("›", () => stepRegion(1), { "aria-label": "Next region" }),
    ],
    button("−", () => magnify(-1), { "aria-label": "Zoom out", class: "apart" }),
    button("+", () => magnify(1), { "aria-label": "Zoom in" }),
  ];
  const figures = loupes.map(({ canvas, colour }, side) =>
    el("figure", "", el("figcaption", "", side ? pair.newLabel : pair.oldLabel, colour), canvas),
  );
  return [
    el("div", "", stage, el("p", "aside keys", ZOOM_KEYS)),
    el("div", "loupes", el("div", "tools", tools), figures, place),
  ];
}
