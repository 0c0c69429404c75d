// A blocked main thread and a lower frame rate. A busy machine can only lengthen a task, so the bounds are one-sided.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pageWith, repository } from "../../support/trial.mjs";

const BLOCK = "window.block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };";
const inRealTime = { exact: false, quietMs: 20 };
const itemsOf = ({ report }, level) =>
  report.evaluation.items
    .filter((item) => item.level === level && item.gate === "relative")
    .map(({ metric }) => metric);

export default {
  async "the long tasks of the load, of steps and of a reload add up, and those of a set-up do not"(t) {
    const script = `${BLOCK} draw(); block(location.search ? 3000 : 150); onclick = () => block(400);`;
    const steps = [{ click: [9, 9] }, { evaluate: "block(250)" }, { reload: true }];
    const { metrics } = (await t.measure(script, { ...inRealTime, steps, setup: { page: "index.html?a" } })).passes();
    assert.ok(metrics.longestTaskMs >= 398 && metrics.longestTaskMs < 3000, `${metrics.longestTaskMs}`);
    assert.ok(metrics.blockingTimeMs >= 100 + 350 + 200 + 100 - 8, `${metrics.blockingTimeMs}`);
  },

  async "the probe's wait for a slow frame is not the page's blocking"(t) {
    const script = `draw(); const far = open(document.body.appendChild(Object.assign(document.createElement("canvas"),
      { style: "position: absolute; top: 5000px" })), { work: 30000 }); window.slow = () => { draw(0, far); };`;
    const steps = [
      { evaluate: "window.start = performance.now(); slow()" },
      { report: "performance.now() - start", name: "waitMs" },
    ];
    const { metrics } = (await t.measure(script, { ...inRealTime, steps })).passes();
    assert.ok(metrics["stages.waitMs"] > 300, `the frame took only ${metrics["stages.waitMs"]} ms`);
    assert.ok(metrics.longestTaskMs < metrics["stages.waitMs"] / 2, JSON.stringify(metrics));
  },

  async "against a baseline, blocking fails with more work, and only warns where the machine may be busy"(t) {
    const page = (rounds) => `draw(); let sum = 0; for (let i = 0; i < ${rounds}; i++) sum += i;`;
    /** Stores a run as if its one sample had been blocked for so long. */
    async function store(name, rounds, ms) {
      t.write({ "index.html": pageWith(page(rounds)) });
      const { report } = (await t.run(["run", "--output", name])).passes();
      const [{ samples, summary }] = report.scenarios;
      for (const [metric, value] of Object.entries({
        blockingTimeMs: ms,
        longestTaskMs: ms,
        firstVisibleMs: 50,
        settledMs: 50,
      })) {
        samples[0].metrics[metric] = value;
        Object.assign(summary[metric], { median: value, min: value, max: value });
      }
      t.write({ [`${name}/report.json`]: report });
    }
    t.corpus({ quietMs: 20 });
    await store("old", 1e6, 0);
    const both = ["blockingTimeMs", "longestTaskMs"];
    for (const [rounds, ms, failures, warnings] of [
      [1.02e6, 200, [], []],
      [1e6, 900, [], both],
      [1.02e6, 900, both, []],
    ]) {
      await store("new", rounds, ms);
      const run = await t.run(["compare", "old", "new"]);
      const ofBlocking = (level) => itemsOf(run, level).filter((metric) => both.includes(metric));
      assert.deepEqual([ofBlocking("failure"), ofBlocking("warning")], [failures, warnings]);
    }
  },

  async "ab gates the blocking of a Leaflet map"(t) {
    const leaflet = '<script src="leaflet.js"></script><div id="map" style="height: 300px"></div>';
    for (const [build, ms] of Object.entries({ old: 0, new: 1500 })) {
      const script = `${BLOCK} L.circleMarker([0, 0]).addTo(L.map("map", { preferCanvas: true }).setView([0, 0], 1)
        .on("click", () => block(${ms})));`;
      t.write({ [`${build}/index.html`]: pageWith(script, leaflet), [`${build}/draw.js`]: t.read("draw.js") });
      cpSync(join(repository, "tests/node_modules/leaflet/dist/leaflet.js"), t.path(`${build}/leaflet.js`));
    }
    t.corpus({ ...inRealTime, steps: [{ click: [50, 50] }] });
    const run = (await t.run(["ab", "old", "new"])).exits(1);
    assert.ok(itemsOf(run, "failure").some((metric) => /^(blockingTime|longestTask)Ms$/.test(metric)));
  },

  async "ab gates the frame rate of an animation"(t) {
    for (const [build, ms] of Object.entries({ old: 0, new: 80 })) {
      const script = `for (let n = 0; ; n++) { draw(); await frame(); if (n > 1 && ${ms}) await sleep(${ms}); }`;
      t.write({ [`${build}/index.html`]: pageWith(script), [`${build}/draw.js`]: t.read("draw.js") });
    }
    t.corpus({ ...inRealTime, animated: true });
    assert.deepEqual(itemsOf((await t.run(["ab", "old", "new"])).exits(1), "failure"), ["frameRateFps"]);
  },
};
