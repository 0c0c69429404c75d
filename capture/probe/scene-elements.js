// The elements that are on screen, with what decides how each looks.
import { labelOf } from "./dom.js";
import { toFacts } from "./facts.js";

const MAX_ELEMENTS = 400;
const MAX_VISITED = 5000;
/** With the value that is not worth recording. */
const OWN_STYLES = Object.entries({
  "background-color": "rgba(0, 0, 0, 0)",
  "background-image": "none",
  "border-radius": "0px",
  "box-shadow": "none",
  filter: "none",
  opacity: "1",
  padding: "0px",
  "z-index": "auto",
});
/** These are recorded only where they differ from the parent's, so that a change is named once. */
const INHERITED_STYLES = [
  "color",
  "font-family",
  "font-size",
  "font-weight",
  "visibility",
  "fill",
  "stroke",
  "stroke-width",
];

/** @param {Element} element @param {CSSStyleDeclaration} style */
function ownFacts(element, style) {
  const texts = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : ""));
  const own = OWN_STYLES.map(([name, usual]) => [name, style.getPropertyValue(name), usual]);
  const text = texts.join("").replace(/\s+/g, " ").trim();
  return {
    text: text && !element.matches("textarea") ? JSON.stringify(text) : undefined,
    src: element instanceof HTMLImageElement ? element.currentSrc : undefined,
    ...Object.fromEntries(own.filter(([, value, usual]) => value !== usual)),
    border: style.borderTopStyle === "none" ? undefined : style.borderTop,
  };
}

/** @param {(element: Element) => {x: number, y: number, width: number, height: number}} boxOf */
export function describeElements(boxOf) {
  /** @type {object[]} */
  const parts = [];
  let visited = 0;
  /**
   * @param {Element} element
   * @param {string} name unique, and short if it or an element around it has an id
   * @param {string | undefined} parent
   * @param {string[]} inherited
   */
  function visit(element, name, parent, inherited) {
    if (parts.length >= MAX_ELEMENTS || ++visited > MAX_VISITED) return;
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const isOnScreen = width > 0 && height > 0 && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
    const values = isOnScreen ? INHERITED_STYLES.map((property) => style.getPropertyValue(property)) : inherited;
    if (isOnScreen) {
      const changed = INHERITED_STYLES.map((property, at) => [
        property,
        values[at] === inherited[at] ? undefined : values[at],
      ]);
      const facts = toFacts({ ...ownFacts(element, style), ...Object.fromEntries(changed) });
      parts.push({ kind: "element", name, parent, type: element.localName, facts, boxes: [boxOf(element)] });
    }
    // Such content has no layout, and the browser would make one anew for each question about it.
    if (style.contentVisibility === "hidden" || (style.contentVisibility === "auto" && !isOnScreen)) return;
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) {
      const label = labelOf(child);
      const number = (seen.get(label) ?? 0) + 1;
      seen.set(label, number);
      const own = number > 1 ? `${label} (${number})` : label;
      const isUnique = child.id && number === 1 && child.getRootNode() === document;
      visit(child, isUnique || child === document.body ? own : `${name} > ${own}`, isOnScreen ? name : parent, values);
    }
  }
  if (document.documentElement) visit(document.documentElement, "html", undefined, []);
  return parts;
}
