// Two images against each other: side by side, under a slider, blinking or magnified.
/** @import { Box, Child, ImagePair } from "./report.js" */
import { el, refill } from "./dom.js";
import { enlargeable } from "./enlarge.js";
import { largest } from "./format.js";
import { loadImage, outlines, picture, sizeStages } from "./images.js";
import { aside, button, choice } from "./widgets.js";
import { zoomView } from "./zoom.js";

const BLINK_MS = 600;

/** @param {string | undefined} path @param {string} label @param {Child} [overlay] */
export function captioned(path, label, overlay) {
  return el("figure", "", el("figcaption", "", label), enlargeable(path, label, "stage", overlay));
}

/** @param {ImagePair} pair */
function sideBySideView(pair) {
  const diff = pair.diff && captioned(pair.diff, "Difference", outlines(pair.regions));
  return el("div", "abreast", captioned(pair.old, pair.oldLabel), captioned(pair.new, pair.newLabel), diff);
}

/**
 * The old image over the new one.
 * @param {ImagePair} pair
 */
function stacked(pair) {
  const old = el("div", "layer", picture(pair.old, pair.oldLabel));
  return el("div", "stage", picture(pair.new, pair.newLabel), old, outlines(pair.regions));
}

/** @param {ImagePair} pair */
function sliderView(pair) {
  const stage = stacked(pair);
  const range = el("input", { type: "range", value: 50, "aria-label": "How much of the old image shows" });
  range.addEventListener("input", () => stage.style.setProperty("--split", `${range.value}%`));
  stage.append(range, el("i", "divider"));
  const labels = [el("span", "", pair.oldLabel), aside("drag, or use the arrow keys"), el("span", "", pair.newLabel)];
  return el("figure", "slider", el("figcaption", "", labels), stage);
}

/** @param {ImagePair} pair */
function blinkView(pair) {
  const label = el("span", "showing", pair.newLabel);
  const view = el("figure", { class: "blink", "data-side": "new" });
  let playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const flip = () => {
    view.dataset.side = view.dataset.side === "old" ? "new" : "old";
    label.textContent = view.dataset.side === "old" ? pair.oldLabel : pair.newLabel;
  };
  /** @param {boolean} wanted */
  const play = (wanted) => {
    playing = wanted;
    toggle.textContent = playing ? "Pause" : "Play";
  };
  const toggle = button(playing ? "Pause" : "Play", () => play(!playing));
  const step = button("Flip", () => {
    play(false);
    flip();
  });
  const timer = setInterval(() => (view.isConnected ? playing && flip() : clearInterval(timer)), BLINK_MS);
  view.append(el("figcaption", "", label, el("span", "tools", toggle, step)), stacked(pair));
  return view;
}

/** @param {ImagePair} pair @param {Box} [size] holds the room until the images are decoded */
export function comparison(pair, size) {
  const view = el("div", "view", sideBySideView(pair));
  const images = Promise.all([pair.old, pair.new, pair.diff].map(loadImage));
  const modes = choice("How to compare", [
    ["Side by side", () => refill(view, sideBySideView(pair))],
    ["Slider", () => refill(view, sliderView(pair))],
    ["Blink", () => refill(view, blinkView(pair))],
    ["Zoom", () => refill(view, zoomView(pair, images))],
  ]);
  const root = el("div", "comparison");
  const outlined = el("input", { type: "checkbox", checked: true });
  outlined.addEventListener("change", () => root.classList.toggle("bare", !outlined.checked));
  refill(root, el("div", "tools", modes, pair.regions.length && el("label", "", outlined, "Outline changes")), view);
  images.then((loaded) => {
    const widths = loaded.map((image) => image?.naturalWidth);
    const heights = loaded.map((image) => image?.naturalHeight);
    if (loaded.some(Boolean)) sizeStages(root, { width: largest(widths, 1), height: largest(heights, 1) });
  });
  return sizeStages(root, size);
}
