// Builds elements. Text from the report only ever becomes a text node or the value of an inert attribute.
/** @import { Attributes, Child } from "./report.js" */

/**
 * Falsy children are left out, so that `count && el(...)` works.
 * @param {Element} parent
 * @param {Child} child
 */
export function append(parent, child) {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child) parent.append(child instanceof Node ? child : String(child));
}

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  append(element, children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes or just the class
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return fill(document.createElement(tag), all, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} parent @param {Child[]} children */
export function refill(parent, ...children) {
  parent.replaceChildren();
  append(parent, children);
}

/**
 * A CSS or SVG length for a share from 0 to 1.
 * @param {number} part
 */
export function share(part) {
  return `${(Math.min(1, Math.max(0, part || 0)) * 100).toFixed(2)}%`;
}
