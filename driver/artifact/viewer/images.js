// The artifact's images: embedded in this file if there was room, and else beside it.
/** @import { Box } from "./report.js" */
import { el } from "./dom.js";

const IMAGE_PATH = /^images\/[0-9a-f]{20}\.(png|jpg)$/;

/** @param {string | undefined} path */
function imageUrl(path) {
  if (typeof path !== "string" || !IMAGE_PATH.test(path)) return undefined;
  const embedded = document.querySelector(`script[data-path="${path}"]`)?.textContent;
  return embedded ? `data:image/${path.endsWith("png") ? "png" : "jpeg"};base64,${embedded}` : path;
}

/** @param {string | undefined} path @returns {Promise<HTMLImageElement | undefined>} */
export function loadImage(path) {
  const src = imageUrl(path);
  return new Promise((resolve) => {
    if (!src) return resolve(undefined);
    const image = el("img", { src });
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
  });
}

/**
 * An image, which gives way to a placeholder if it cannot be had.
 * @param {string | undefined} path
 * @param {string} alt
 */
export function picture(path, alt) {
  const placeholder = () => el("span", "absent", "This image is not in this file. Open the report in its artifact.");
  const src = imageUrl(path);
  if (!src) return placeholder();
  const image = el("img", { src, alt, draggable: "false" });
  image.onload = () => image.style.setProperty("--own-width", String(image.naturalWidth));
  image.onerror = () => image.replaceWith(placeholder());
  return image;
}

/**
 * Boxes over a stage, in the pixels of its image.
 * @param {Box[]} regions
 */
export function outlines(regions) {
  return regions.map(({ x = 0, y = 0, width = 0, height = 0 }) => placeBox(el("i", "region"), x, y, width, height));
}

/** @param {HTMLElement} element @param {number[]} box x, y, width and height */
export function placeBox(element, ...box) {
  for (const [index, name] of ["--x", "--y", "--w", "--h"].entries())
    element.style.setProperty(name, String(Number(box[index])));
  return element;
}

/**
 * Gives the stages within an element their size in image pixels.
 * @param {HTMLElement} element
 * @param {Box} [size]
 */
export function sizeStages(element, size) {
  element.style.setProperty("--width", String(Number(size?.width) || 1280));
  element.style.setProperty("--height", String(Number(size?.height) || 800));
  return element;
}
