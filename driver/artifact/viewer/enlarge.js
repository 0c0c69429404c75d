// A picture that opens in a window of its own, fitted or pixel for pixel.
/** @import { Child } from "./report.js" */
import { el } from "./dom.js";
import { picture } from "./images.js";
import { flatColourOf, hexColour } from "./raster.js";
import { button, choice } from "./widgets.js";

/** @param {string | undefined} path @param {string} label */
function enlarge(path, label) {
  const frame = el("div", { class: "frame fit", tabindex: 0 }, picture(path, label));
  const sizes = choice("Size", [
    ["Fit", () => frame.classList.add("fit")],
    ["Actual size", () => frame.classList.remove("fit")],
  ]);
  const close = button("Close", () => dialog.close(), { autofocus: true });
  const dialog = el("dialog", { "aria-label": label }, el("header", "tools", el("b", "", label), sizes, close), frame);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * A picture of one flat colour says so, lest it be taken for one that did not load.
 * @param {string | undefined} path
 * @param {string} label
 * @param {string} className
 * @param {Child} [overlay]
 */
export function enlargeable(path, label, className, overlay) {
  const image = picture(path, label);
  const attributes = { class: `enlargeable ${className}`, title: "Enlarge" };
  const element = button([image, overlay], () => enlarge(path, label), attributes);
  image.addEventListener("load", () => {
    const colour = flatColourOf(/** @type {HTMLImageElement} */ (image));
    if (colour) element.append(el("span", "flat", `Blank: all ${hexColour(colour)}`));
  });
  return element;
}
