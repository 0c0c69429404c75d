// Finding elements, and telling whether they can be seen.
import { styledVisible } from "./framing.js";

/** What a scenario names is not in the page. The message says what is there instead. */
export class Unmatched extends Error {}

/** @param {Element} element */
export function labelOf(element) {
  const className = element.classList[0];
  return element.localName + (element.id ? `#${element.id}` : className ? `.${className}` : "");
}

/**
 * Like querySelectorAll, through open shadow roots too.
 * @param {string} selector
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
export function queryDeep(selector, root = document) {
  const found = [...root.querySelectorAll(selector)];
  for (const element of root.querySelectorAll("*"))
    if (element.shadowRoot) found.push(...queryDeep(selector, element.shadowRoot));
  return found;
}

/** @param {Element} element */
export function textOf(element) {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  // biome-ignore lint/performance/useDomNodeTextContent: only the text that is shown counts
  const text = isField ? element.value : element instanceof HTMLElement ? element.innerText : element.textContent;
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * The first visible match that contains the text. Text that ends in a digit does not match a longer number.
 * @param {string} selector
 * @param {string | null} text
 */
export function findVisible(selector, text) {
  const literal = (text ?? "").replace(/[^\p{L}\p{N} ]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
  const pattern = new RegExp(
    `${/^\d/.test(literal) ? "(?<!\\d)" : ""}${literal}${/\d$/.test(literal) ? "(?!\\d)" : ""}`,
    "u",
  );
  return queryDeep(selector).find((element) => styledVisible(element) && (!text || pattern.test(textOf(element))));
}

/**
 * The element's centre, or an offset from its top left corner.
 * @param {Element} element
 * @param {number[]} offset
 */
export function pointIn(element, offset) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + (offset[0] ?? width / 2), y: top + (offset[1] ?? height / 2) };
}

/**
 * Says why a canvas that is not visible is not.
 * @param {HTMLCanvasElement} canvas
 */
export function whyUnseen(canvas) {
  if (!canvas.isConnected) return "it is not in the document";
  if (!styledVisible(canvas)) return "it is hidden by display, visibility or opacity";
  for (let box = canvas.parentElement; box && box !== document.body; box = box.parentElement) {
    const { width, height } = box.getBoundingClientRect();
    if ((!width || !height) && box.checkVisibility())
      return `its container ${labelOf(box)} has zero ${height ? "width" : "height"}`;
  }
  const { width, height } = canvas.getBoundingClientRect();
  return width && height ? "it is outside the viewport or clipped away" : `it has zero ${height ? "width" : "height"}`;
}
