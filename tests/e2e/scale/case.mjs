// --quick, renderers, shards and merge.
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

const ids = (run) => run.report.scenarios.map(({ id }) => id);
const sleepers = (seconds) => seconds.map((time, index) => ({ id: `s${index}`, command: ["sleep", `${time}`] }));

export default {
  async "--quick gates what is exact, and marks times as not measured"(t) {
    const scripts = { fine: "draw()", error: "draw(); null.x", heavy: "draw(); draw()", darker: "draw()" };
    const write = () =>
      t.write(Object.fromEntries(Object.entries(scripts).map(([id, script]) => [`${id}.html`, pageWith(script)])));
    const bounds = { settledMs: { failure: 0 }, drawCalls: { failure: 1 } };
    t.write({
      "b.json": { schemaVersion: 2, scenarios: Object.fromEntries(Object.keys(scripts).map((id) => [id, bounds])) },
    });
    t.corpus(
      Object.keys(scripts).map((id) => ({ id, page: `${id}.html`, measurementRuns: 5, steps: [{ snapshot: "map" }] })),
      { budgets: "b.json" },
    );
    write();
    await t.run(["run", "--quick"]);
    await t.run(["approve"]);
    scripts.darker = "draw(0.5)";
    write();
    const run = (await t.run(["run", "--quick"])).failsWith(
      /TypeError/,
      /drawCalls is 2/,
      /differs from the approved image/,
    );
    assert.deepEqual(ids(run), Object.keys(scripts));
    assert.deepEqual(
      [run.scenario.samples.length, run.metrics.settledMs, run.scenario.notMeasured],
      [1, undefined, ["firstVisibleMs", "settledMs", "blockingTimeMs", "longestTaskMs"]],
    );
    assert.ok(run.messages("n/a").includes("not measured with --quick: settledMs"));
    assert.equal(run.stderr.match(/^heavy: /gm).length, 2, "a failure is confirmed");
    assert.ok(run.report.environment.browser && Object.keys(run.report.shaderSources).length === 2);
  },

  async "a failure is never run again"(t) {
    t.corpus({ command: ["sh", "-c", "test -e ran || { touch ran; exit 1; }"] });
    (await t.run(["run", "--quick"])).failsWith(/exited with status 1/);
  },

  async "a renderer is verified and recorded, and never falls back"(t) {
    await t.measure("draw()");
    const { environment, scenarios } = (await t.run(["run", "--renderer", "llvmpipe"])).passes().report;
    for (const renderer of [environment.renderer, scenarios[0].webgl.renderer]) assert.match(renderer, /llvmpipe/);
    const env = { LIBGL_ALWAYS_SOFTWARE: "1", __EGL_VENDOR_LIBRARY_FILENAMES: "/nowhere" };
    for (const renderer of ["gpu", "llvmpipe"])
      (await t.run(["run", "--renderer", renderer], { env })).exits(3, /renderer should be|no WebGL/);
  },

  async "shards cover the corpus once, balanced by earlier durations, and merge into one verdict"(t) {
    t.corpus([...sleepers([0.9, 0, 0, 0]), { id: "bad", command: ["false"] }]);
    await t.run(["run", "--output", "earlier"]);
    const shard = (index, ...more) =>
      t.run(["run", "--shard", `${index}/2`, "--output", `part${index}`, ...more], {
        env: { FRAMEGATE_RUNNER_IMAGE: `image${index}` },
      });
    assert.deepEqual(
      [ids(await shard(1)), ids(await shard(2))],
      [
        ["s1", "s3", "bad"],
        ["s0", "s2"],
      ],
    );
    assert.deepEqual(ids(await shard(1, "--durations", "earlier")), ["s0"]);
    (await t.run(["merge", "part1", "part2"])).failsWith(
      /part2 is a foreign shard: it split the corpus in another way/,
      /shard 2 of 2 is missing/,
    );

    await shard(2, "--durations", "earlier");
    const { report } = (await t.run(["merge", "part2", "part1"])).failsWith(/`false` exited/);
    assert.deepEqual([report.scenarios.length, report.leftOut], [5, undefined]);
    assert.deepEqual(
      report.shardEnvironments.map(({ runnerImage }) => runnerImage),
      ["image1", "image2"],
    );
    assert.equal(report.scenarios.find(({ id }) => id === "s0").samples[0].environment, 1);
    (await t.run(["merge", "part1"])).failsWith(/shard 2 of 2 is missing/);
    (await t.run(["merge", "part1", "part1", "earlier"])).failsWith(
      /duplicate of shard 1/,
      /not run with --shard/,
      /missing/,
    );
    await shard(2, "--durations", "earlier", "--baseline", "earlier");
    (await t.run(["merge", "part1", "part2"])).exits(1, /had another baseline/);
    (await t.run(["run", "--shard", "3/2"])).exits(2, /I from 1 to N/);
  },

  async "shards of ab keep each pair together, and their images through a merge"(t) {
    t.write({
      "old/index.html": pageWith("draw()"),
      "old/draw.js": t.read("draw.js"),
      "index.html": pageWith("draw(0.5)"),
    });
    t.corpus({});
    for (const index of [1, 2])
      await t.run(["ab", "old", ".", "--samples", "1", "--shard", `${index}/2`, "--output", `part${index}`]);
    const run = (await t.run(["merge", "part1", "part2"])).failsWith(/screenshot differs/);
    for (const path of [run.scenario.pixelChecks[0].diff, run.scenario.baseline.samples[0].evidence.screenshot.path])
      assert.ok(run.file(path));
  },
};
