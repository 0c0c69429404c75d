// Makes a catalogue of the requested length, and hands its columns over without copying them.

import { generateCatalogue } from "../deckgl/catalogue.js";

addEventListener("message", ({ data: length }) => {
  const catalogue = generateCatalogue(length);
  const transfer = Object.values(catalogue).flatMap((column) => (typeof column === "number" ? [] : [column.buffer]));
  postMessage({ catalogue, sentAt: performance.timeOrigin + performance.now() }, { transfer });
});
