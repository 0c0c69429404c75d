// The budget gates, on commands that report known numbers.
import assert from "node:assert/strict";

function gate(t, metrics, bounds, { args = [], ...more } = {}) {
  t.write({ runs: "", "budgets.json": { schemaVersion: 2, scenarios: { s: bounds }, ...more } });
  t.corpus({ command: ["node", "emit.mjs", ...metrics], measurementRuns: 3 }, { budgets: "budgets.json" });
  return t.run(["run", ...args]);
}

export default {
  async "bounds test the median, and equality holds"(t) {
    const run = (await gate(t, ["loadMs=10,900,20"], { loadMs: { warning: 20, failure: 30 } })).passes();
    const { coefficientOfVariation, ...summary } = run.scenario.summary.loadMs;
    assert.deepEqual(summary, {
      median: 20,
      p95: 900,
      mean: 310,
      min: 10,
      max: 900,
      count: 3,
      unit: "ms",
      direction: "lower-is-better",
      kind: "time",
    });
    assert.equal(coefficientOfVariation.toFixed(4), "1.6483");
    assert.equal(run.report.evaluation.level, "pass");
    const failed = (await gate(t, ["loadMs=31"], { loadMs: { warning: 20, failure: 30 } })).failsWith(
      /loadMs is 31 ms, above the failure bound of 30 ms/,
    );
    assert.deepEqual(
      failed.report.evaluation.items.map(({ actual, warning, failure }) => [actual, warning, failure]).at(-1),
      [31, 20, 30],
    );
  },

  async "a warning passes, except with --strict"(t) {
    const bounds = { loadMs: { warning: 20, failure: 30 } };
    assert.equal((await gate(t, ["loadMs=30"], bounds)).passes(/warning/).report.evaluation.level, "warning");
    (await gate(t, ["loadMs=30"], bounds, { args: ["--strict"] })).exits(1);
  },

  async "lower bounds, groups and schemaVersion 1"(t) {
    const bounds = { stages: { rateFps: { direction: "at-least", warning: 10, failure: 5 } } };
    (await gate(t, ["stages.rateFps=10"], bounds, { schemaVersion: 1 })).passes();
    (await gate(t, ["stages.rateFps=4"], bounds, { schemaVersion: 1 })).failsWith(/below the failure bound of 5 fps/);
  },

  async "variability tests budgeted timings whose spread is wider than a frame"(t) {
    const variability = { warningCoefficientOfVariation: 0.35, failureCoefficientOfVariation: 0.75 };
    const bounds = { loadMs: { failure: 999 }, rows: { failure: 999 } };
    (await gate(t, ["loadMs=10,20,200", "rows=1"], bounds, { variability })).failsWith(
      /coefficient of variation of loadMs/,
    );
    const run = await gate(t, ["loadMs=1,2,15", "rows=1,2,200", "otherMs=10,20,200"], bounds, { variability });
    assert.equal(run.passes().report.evaluation.level, "pass");
  },

  async "nothing passes for want of a budget or a measurement"(t) {
    (await gate(t, ["loadMs=1"], { loadMS: { failure: 9 } })).failsWith(
      /loadMS has a budget, but was not measured; the nearest metric is loadMs/,
    );
    (await gate(t, ["loadMs=1"], {})).failsWith(/no budget for this scenario/);
    const scenarios = { other: { loadMs: { failure: 9 } } };
    (await gate(t, ["loadMs=1"], {}, { scenarios })).failsWith(
      /no budget for this scenario/,
      /"other", which the corpus lacks/,
    );
  },

  async "what --only leaves out is listed, not failed"(t) {
    const bounds = { durationMs: { failure: 1e6 } };
    t.write({ "b.json": { schemaVersion: 2, scenarios: { "a.1": bounds, "b.1": bounds } } });
    t.corpus([
      { id: "a.1", command: ["true"] },
      { id: "b.1", command: ["false"] },
    ]);
    assert.deepEqual(
      (await t.run(["run", "--only", "a.*", "--budgets", "b.json"])).passes(/left out: b.1/).report.leftOut,
      ["b.1"],
    );
  },
};
