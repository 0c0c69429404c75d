// The driver's times against the page's own readback, in the same load: within one frame or 5%.
import assert from "node:assert/strict";

export const alone = true;

const FRAME_MS = 1000 / 60;
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

const agrees =
  (query, ...options) =>
  async (t) => {
    t.corpus({
      page: `index.html?${query}`,
      measurementRuns: 5,
      ready: "window.finished?.length",
      steps: [
        // The `until` holds as soon as the calls are issued, long before their pixels are finished.
        { click: [200, 150], until: "issued.length > 1" },
        { wait: "finished.length > 1" },
        { report: "finished[0] - performance.timeOrigin", name: "firstVisibleMs" },
        { report: "finished[1] - pressed", name: "interactionLatencyMs" },
      ],
    });
    const { samples } = (await t.run(["run", ...options])).passes().scenario;
    for (const name of ["firstVisibleMs", "interactionLatencyMs"]) {
      const truth = median(samples.map(({ metrics }) => metrics[`stages.${name}`]));
      const error = median(samples.map(({ metrics }) => metrics[name] - metrics[`stages.${name}`]));
      if (process.env.SHOW_ERRORS) console.log(`  ${name}: ${truth.toFixed(0)} ms, off by ${error.toFixed(1)} ms`);
      assert.ok(Math.abs(error) <= Math.max(FRAME_MS, truth * 0.05), `${name} is off by ${error} ms of ${truth}`);
    }
  };

export default {
  "WebGL 2 from an animation frame": agrees("from=frame"),
  "WebGL 2 from a timer": agrees("from=timer"),
  "WebGL 2 with multi-draw": agrees("extension=WEBGL_multi_draw"),
  "WebGL 1 with instancing, from a timer": agrees("kind=webgl&extension=ANGLE_instanced_arrays"),
  "2D canvas from an animation frame": agrees("kind=2d&from=frame"),
  "2D canvas in a worker": agrees("kind=2d&where=module"),
  WebGPU: agrees("kind=webgpu&from=frame"),
  "WebGPU in a worker": agrees("kind=webgpu&where=module"),
  "a classic worker": agrees("where=classic&kind=webgl"),
  "a module worker's animation frame": agrees("where=module&from=frame"),
  "a nested worker": agrees("where=nested"),
  "a same-origin frame": agrees("where=frame"),
  "a cross-origin frame": agrees("where=foreign-frame"),
  "llvmpipe from a timer": agrees("from=timer", "--renderer", "llvmpipe"),
  "llvmpipe in a worker": agrees("where=module&kind=webgl", "--renderer", "llvmpipe"),
  "a closed shadow root": agrees("where=shadow"),

  async "a throttled CPU is slower"(t) {
    const spin =
      "(() => { const start = performance.now(); for (let i = 0; i < 3e7; i++) Math.sqrt(i); return performance.now() - start; })()";
    const steps = [{ report: spin, name: "spinMs" }];
    t.corpus([
      { steps, measurementRuns: 3 },
      { id: "slow", cpuThrottle: 10, steps },
    ]);
    const [usual, slow] = (await t.run(["run"]))
      .passes()
      .report.scenarios.map(({ summary }) => summary["stages.spinMs"].min);
    assert.ok(slow > 2 * usual);
  },
};
