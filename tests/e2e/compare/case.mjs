// Stored baselines: what is compared, when, and how a regression is explained.
import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { pageWith } from "../../support/trial.mjs";

const NO_BROWSER = { env: { CHROME_PATH: "/nowhere" } };

async function store(t, output, script, scenario = {}) {
  t.write({ "index.html": pageWith(script) });
  t.corpus({ measurementRuns: 2, ...scenario });
  return t.run(["run", "--output", output]);
}

async function storeMetrics(t, output, metrics, more = []) {
  t.write({ "result.json": JSON.stringify({ metrics }) });
  t.corpus([{ command: ["cat", "result.json"], measurementRuns: 2 }, ...more]);
  const run = (await t.run(["run", "--output", output])).passes();
  edit(t, output, ({ scenarios }) => scenarios.forEach(({ summary }) => void delete summary.durationMs));
  return run;
}

function edit(t, artifact, change) {
  const report = JSON.parse(t.read(`${artifact}/report.json`));
  change(report);
  t.write({ [`${artifact}/report.json`]: report });
}

const compare = (t, ...more) => t.run(["compare", "old", "new", ...more], NO_BROWSER);
/** Takes the machine's noise out of a comparison of pages. */
const withoutTimes = (report) => {
  for (const name of ["firstVisibleMs", "settledMs"]) delete report.scenarios[0].summary[name];
};

export default {
  async "times and throughputs warn past 15% and fail past 30%"(t) {
    await storeMetrics(t, "old", { loadMs: 100, rowsPerSecond: 100 });
    for (const [metrics, level] of [
      [{ loadMs: 115, rowsPerSecond: 500 }, "pass"],
      [{ loadMs: 130, rowsPerSecond: 100 }, "warning"],
      [{ loadMs: 131, rowsPerSecond: 100 }, "failure"],
      [{ loadMs: 9, rowsPerSecond: 69 }, "failure"],
    ]) {
      await storeMetrics(t, "new", metrics);
      assert.equal((await compare(t)).exits(level === "failure" ? 1 : 0).report.evaluation.level, level);
    }
    t.write({
      "b.json": {
        schemaVersion: 2,
        scenarios: { s: { loadMs: { failure: 999 } } },
        relativeRegression: { rowsPerSecond: { failurePercent: 40 } },
      },
    });
    (await compare(t, "--budgets", "b.json")).passes();
  },

  async "a metric that the baseline lacks is N/A, and one that was lost fails"(t) {
    await storeMetrics(t, "old", { lostMs: 1 });
    await storeMetrics(t, "new", { addedMs: 1 });
    assert.deepEqual((await compare(t)).failsWith(/lostMs .* no longer measured/).messages("n/a"), [
      "addedMs is not in the baseline",
    ]);
  },

  async "unlike runs are not compared, with every field that differs"(t) {
    await storeMetrics(t, "old", { loadMs: 100, rows: 1 });
    await storeMetrics(t, "new", { loadMs: 900, rows: 2 }, [{ id: "added", command: ["true"] }]);
    const fields = {
      platform: "x",
      kernelRelease: "x",
      architecture: "x",
      cpuModel: "x",
      cpuCount: 99,
      mode: "x",
      runnerImage: "x",
    };
    edit(t, "old", (report) => {
      Object.assign(report.environment, fields);
      report.scenarios[0].runtime = "node 1.0";
    });
    const run = (await compare(t)).exits(
      4,
      /corpus.sha256/,
      /the runtime of s: node 1/,
      ...Object.keys(fields).map((name) => new RegExp(`${name}: `)),
    );
    assert.match(run.messages("warning")[0], /rows went from 1 to 2/);
    assert.deepEqual(run.messages(), []);
  },

  async "a quick baseline compares no timing, and a quick candidate still shows a grown count"(t) {
    await storeMetrics(t, "old", { loadMs: 100, rows: 5 });
    t.write({ "result.json": '{"metrics": {"loadMs": 100, "rows": 500}}' });
    (await t.run(["run", "--quick", "--baseline", "old", "--output", "new"])).passes(
      /warning: rows went from 5 to 500/,
    );
    (await t.run(["compare", "new", "old"])).exits(4, /the baseline has no timings/);
  },

  async "a metric that some samples lost fails"(t) {
    t.corpus({
      command: ["sh", "-c", "cat result.json; if [ -e once ]; then : > result.json; fi"],
      measurementRuns: 2,
    });
    t.write({ "result.json": '{"metrics": {"rows": 5}}' });
    await t.run(["run", "--output", "old"]);
    t.write({ once: "" });
    (await t.run(["run", "--baseline", "old"])).exits(1, /rows is in every sample of the baseline, and now in only 1/);
  },

  async "another schemaVersion is shown and never compared"(t) {
    await storeMetrics(t, "new", { loadMs: 900 });
    const scenarios = [{ id: "s", samples: [{ errors: { console: ["text"] } }], summary: { loadMs: { median: 100 } } }];
    t.write({ "old/report.json": { schemaVersion: 1, corpus: { id: 5 }, scenarios, evaluation: { level: "pass" } } });
    (await compare(t)).exits(4, /schemaVersion: 1, then 2/, /100 ms →\s+900 ms/);
    assert.equal((await t.run(["compare", "new", "old"])).exits(4).report.evaluation.level, "not-compared");
  },

  async "a regression is explained by what changed with it"(t) {
    await store(t, "old", "draw(); window.picked = 7", { steps: [{ expect: "picked" }], allowErrors: ["404"] });
    t.write({ "extra.json": "{}" });
    const script =
      'const gl = open(canvas, { colour: "0.1, 0.4, 0.9" }); draw(0, gl); draw(0, gl); window.picked = 8; fetch("extra.json"); fetch("gone")';
    await store(t, "new", script, { steps: [{ expect: "picked" }], allowErrors: ["404"] });
    edit(t, "old", (report) => {
      report.environment.cpuModel = "another";
      report.scenarios[0].webgl.limits.MAX_TEXTURE_SIZE = 64;
    });
    const run = (await compare(t)).failsWith(
      /final screenshot differs from the baseline/,
      /`picked` was 7, and is now 8/,
    );
    const findings = run.scenario.findings.map(({ text, detail }) => `${text}\n${detail}`).join("\n");
    const expected = [
      /drawCalls rose by 1 to 2/,
      /fragment shader \w+ changed/,
      /\+ +gl_FragColor = vec4\(vec3\(0.1, 0.4, 0.9/,
      /\/index.html changed/,
      /\/extra.json is newly loaded/,
      /new allowed error: HTTP 404/,
      /MAX_TEXTURE_SIZE was 64/,
    ];
    for (const pattern of expected) assert.match(findings, pattern);
    run.exits(1, /cpuModel: another/, /possibly \/index.html/);
    for (const path of [run.scenario.pixelChecks[0].diff, run.scenario.baseline.samples[0].evidence.screenshot.path])
      assert.ok(run.file(path));

    edit(t, "old", ({ environment, scenarios }) => {
      environment.browserMajor = 99;
      for (const { state } of scenarios[0].samples) state.expectations = [];
    });
    (await compare(t)).exits(4, /came from another environment \(browserMajor: 99/);
  },

  async "run --baseline compares as it runs, and a new error outranks an unlike machine"(t) {
    await store(t, "old", "draw()");
    edit(t, "old", withoutTimes);
    (await t.run(["run", "--baseline", "old"])).passes(/drawCalls|1 draw/);
    (await t.run(["run", "--baseline", "old", "--output", "old"])).exits(2, /would replace old/);
    edit(t, "old", ({ environment }) => Object.assign(environment, { cpuCount: 999 }));
    (await t.run(["run", "--baseline", "old/report.json"])).exits(4);
    t.write({ "index.html": pageWith('draw(); console.error("boom")') });
    (await t.run(["run", "--baseline", "old"])).exits(1, /index.html:3 reported: console.error: boom/);
  },

  async "a stranger's paths do not lead outside the artifact"(t) {
    const { path } = (await store(t, "new", "draw()")).sample.evidence.screenshot;
    const tamper = async (change, pattern) => {
      rmSync(t.path("old"), { recursive: true, force: true });
      cpSync(t.path("new"), t.path("old"), { recursive: true });
      change();
      (await compare(t)).exits(2, pattern);
    };
    for (const target of ["../draw.js", t.path("draw.js")])
      await tamper(
        () =>
          edit(t, "old", ({ scenarios }) =>
            Object.assign(scenarios[0].samples[0].evidence.screenshot, { path: target }),
          ),
        /leads outside/,
      );
    await tamper(() => {
      rmSync(t.path(`old/${path}`));
      symlinkSync(t.path("draw.js"), t.path(`old/${path}`));
    }, /leads outside/);
    await tamper(() => t.write({ [`old/${path}`]: "other bytes" }), /does not have the hash/);
    await tamper(
      () => edit(t, "old", (report) => Object.assign(report, { scenarios: [{}] })),
      /old\/report.json: \$\.scenarios\[0\]: the key "id" is missing/,
    );
    assert.deepEqual(
      readdirSync(t.path("framegate-compare")).filter((name) => !["images", "scenes"].includes(name)),
      [],
    );
  },
};
