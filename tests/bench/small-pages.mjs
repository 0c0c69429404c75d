// Small WebGL pages for the benchmarks that need many.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./timing.mjs";

export const writeJson = (path, json) => writeFileSync(path, JSON.stringify(json));
export const spin = (ms) => `for (const end = performance.now() + ${ms}; performance.now() < end; );`;

/** Writes p0.html and so on, each another triangle, and gives their scenarios. `before(index)` is a script to run first. */
export function writeSmallPages(folder, count, before = () => "") {
  mkdirSync(folder, { recursive: true });
  cpSync(`${repository}tests/support/site/draw.js`, join(folder, "draw.js"));
  return Array.from({ length: count }, (_page, index) => {
    const script = `import { draw, frame } from "./draw.js"; ${before(index)} await frame(); draw(${index / count});
      window.ready = true; setTimeout(() => { window.tachometerResult = performance.now(); });`;
    writeFileSync(
      join(folder, `p${index}.html`),
      `<!doctype html><canvas width="600" height="400"></canvas><script type="module">${script}</script>`,
    );
    return { id: `p${index}`, page: `p${index}.html`, ready: "window.ready" };
  });
}
