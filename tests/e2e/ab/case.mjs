// Two builds in turns. The rule's error rates are simulated in the unit tests; here the noise is under control.
import assert from "node:assert/strict";
import { repositoryIn } from "../../support/git.mjs";
import { pageWith } from "../../support/trial.mjs";

const PAGES_ONCE = ["--samples", "2"];

function abCommands(t, oldCost, newCost, args = [], ab = {}) {
  t.write({
    "old/cost": `${oldCost}`,
    "new/cost": `${newCost}`,
    "old/runs": "",
    "new/runs": "\n",
    "b.json": { schemaVersion: 2, scenarios: { s: { workMs: { failure: 1e9 } } }, ab: { metrics: ["work*"], ...ab } },
  });
  t.corpus({ command: ["sh", "../report-metric.sh"], warmupRuns: 1 }, { budgets: "b.json" });
  return t.run(["ab", "old", "new", ...args]);
}

function writeBuilds(t, oldScript, newScript) {
  for (const [side, script] of Object.entries({ old: oldScript, new: newScript }))
    t.write({ [`${side}/index.html`]: pageWith(script), [`${side}/draw.js`]: t.read("draw.js") });
}

export default {
  async "slower fails, with the change and its interval, as soon as the evidence allows"(t) {
    const run = (await abCommands(t, 1000, 1100)).failsWith(/slower than the limit of 5%: workMs went from/);
    const { percent, lowPercent, highPercent, verdict } = run.scenario.changes.workMs;
    assert.ok(verdict === "slower" && lowPercent < 10 && highPercent > 10 && Math.abs(percent - 10) < 1);
    assert.deepEqual([run.scenario.samples.length, run.scenario.baseline.samples.length], [6, 6]);
    assert.deepEqual(
      run.scenario.baseline.samples.map(({ side, pair }) => side + pair),
      ["old1", "old2", "old3", "old4", "old5", "old6"],
    );
    assert.equal(run.scenario.changes.durationMs.gated, undefined);
  },

  async "within the limit and faster pass, and the limit can be changed"(t) {
    assert.equal((await abCommands(t, 1000, 1020)).passes().scenario.changes.workMs.verdict, "within-limit");
    assert.equal((await abCommands(t, 1000, 800)).passes().scenario.changes.workMs.verdict, "faster");
    (await abCommands(t, 1000, 1100, [], { limitPercent: 20 })).passes();
  },

  async "a command that is unsure at the cap is not compared, and says what could have been seen"(t) {
    const run = (await abCommands(t, 1000, 1050, ["--samples", "4"])).exits(4);
    assert.match(
      run.messages("not-compared")[0],
      /^unsure, and .* smallest slowdown that this could have shown is \d+%/,
    );
    (await abCommands(t, 1000, 1050, ["--max-time", "0"])).exits(4, /too few pairs/);
  },

  async "the order is balanced, and follows the seed"(t) {
    const orderOf = async (seed) => {
      t.write({ "old/name": "o", "new/name": "n", order: "" });
      t.corpus({ command: ["sh", "-c", "cat name >> ../order"] });
      await t.run(["ab", "old", "new", "--seed", seed, "--samples", "6"]);
      return t.read("order");
    };
    const first = await orderOf("1");
    assert.match(first, /^(onno|noon){3}$/);
    assert.equal(await orderOf("1"), first);
    assert.notEqual(await orderOf("3"), first);
  },

  async "--quick takes scenarios side by side, each from its own two builds"(t) {
    const ids = ["a", "b", "c", "d"];
    for (const id of ids)
      t.write({
        [`old/${id}.html`]: pageWith("draw()"),
        [`new/${id}.html`]: pageWith(id === "c" ? "draw(0.5)" : "draw();"),
      });
    writeBuilds(t, "draw()", "draw()");
    t.corpus(ids.map((id) => ({ id, page: `${id}.html` })));
    const { report } = (await t.run(["ab", "old", "new", "--quick"])).failsWith(/differs from the baseline/);
    assert.deepEqual(
      report.scenarios.map(({ id, pixelChecks }) => `${id} ${pixelChecks[0].outcome}`),
      ["a same", "b same", "c different", "d same"],
    );
  },

  async "--quick keeps the shaders of both builds, to show what was edited"(t) {
    writeBuilds(t, "draw()", 'draw(0, open(canvas, { colour: "0.1, 0.4, 0.9" }))');
    t.corpus({});
    const { scenario } = (await t.run(["ab", "old", "new", "--quick"])).failsWith(/differs from the baseline/);
    assert.match(scenario.findings.find(({ edited }) => edited)?.detail ?? "", /^-.*gl_FragColor/m);
  },

  async "a slower page fails on its headline timings"(t) {
    writeBuilds(t, "draw()", "await sleep(600); draw()");
    t.corpus({ ready: "true" });
    const run = (await t.run(["ab", "old", "new"])).exits(1, /slower than the limit/, /possibly \/index.html/);
    assert.equal(run.scenario.pixelChecks[0].outcome, "same");
  },

  async "identical inputs stop after one load, unless a part, a missing file or another server differs"(t) {
    const script = 'draw(); fetch("data.bin", { headers: { range: "bytes=2-3" } }); fetch("optional.txt")';
    writeBuilds(t, script, script);
    t.write({ "old/data.bin": "..ab..", "new/data.bin": "--ab--" });
    t.corpus({ page: "./", allowErrors: ["optional.txt"] });
    const run = (await t.run(["ab", "old", "new", "--warmups", "1"])).passes(/identical-inputs/);
    assert.deepEqual([run.scenario.pairing, run.scenario.samples.length], ["identical-inputs", 1]);
    assert.doesNotMatch(run.stderr, /, old/);
    for (const files of [{ "old/data.bin": "..ac.." }, { "old/data.bin": "..ab..", "old/optional.txt": "" }]) {
      t.write(files);
      assert.equal((await t.run(["ab", "old", "new", ...PAGES_ONCE])).scenario.pairing, "paired");
    }
    const { url } = await t.serve((_request, response) => response.end());
    writeBuilds(t, `draw(); fetch("${url}")`, `draw(); fetch("${url}")`);
    assert.equal((await t.run(["ab", "old", "new", ...PAGES_ONCE])).passes().scenario.pairing, "paired");
  },

  async "a list of metrics that would gate no time fails, after a merge of shards too"(t) {
    (
      await abCommands(t, 1000, 9000, ["--shard", "1/1", "--output", "shard", "--samples", "2"], {
        metrics: ["wrokMs"],
      })
    ).passes(/not gated/);
    (await t.run(["merge", "shard"])).failsWith(/names "wrokMs"/);
    t.corpus({ command: ["echo", '{"metrics": {"workMs": 1, "rows": 2}}'] }, { budgets: "b.json" });
    t.write({ "b.json": t.read("b.json").replace("wrokMs", "rows") });
    (await t.run(["ab", "old", "new", "--samples", "2"])).failsWith(/names "rows", .* as a time/);
  },

  async "two URLs that would lead to the same page or command are refused"(t) {
    const { url } = await t.serve((_request, response) => response.end());
    for (const [scenario, pattern] of [
      [{ page: "/index.html" }, /begins with a slash/],
      [{ command: ["true"] }, /runs a command/],
    ]) {
      t.corpus(scenario);
      (await t.run(["ab", `${url}/old/`, `${url}/new/`])).exits(2, pattern);
    }
  },

  async "different pixels fail, unless they are masked or approved; grown counts warn"(t) {
    writeBuilds(t, "draw()", "draw(); draw(); draw(); draw(0.5)");
    t.corpus({ steps: [{ snapshot: "map" }] });
    const run = (await t.run(["ab", "old", "new", ...PAGES_ONCE])).failsWith(
      /no approved image/,
      /differs from the baseline/,
    );
    assert.ok(run.messages("warning").includes("drawCalls went from 1 to 4 (+300.0%)"));
    (await t.run(["approve"])).passes();
    (await t.run(["ab", "old", "new", "--quick"])).passes(/changed as its approved image says/);
    t.corpus({ pixels: { masks: [[10, 10, 380, 280]] } });
    (await t.run(["ab", "old", "new", "--quick"])).passes();
  },

  async "a new error fails, a broken old side is not compared, and a new scenario is N/A"(t) {
    writeBuilds(t, "draw()", 'draw(); console.error("boom")');
    (await t.run(["ab", "old", "new"])).failsWith(/boom/);
    (await t.run(["ab", "new", "old"])).exits(4, /the baseline itself failed: console.error: boom/);
    writeBuilds(t, "draw()", "draw()");
    t.write({ "new/added.html": pageWith("draw()") });
    t.corpus([{}, { id: "added", page: "added.html" }]);
    (await t.run(["ab", "old", "new"])).passes(/N\/A: the baseline does not have this scenario/);
    (await t.run(["ab", "old", "new", "--only", "added"])).exits(4, /has none of these scenarios/);
  },

  async "what would measure one build twice, or gate nothing, is refused"(t) {
    (await abCommands(t, 1000, 2000, [], { metrics: ["workMS"] })).failsWith(/ab.metrics names "workMS"/);
    t.corpus({ page: "http://127.0.0.1:1/map.html" });
    (await t.run(["ab", "old", "new"])).exits(2, /the same for both builds/);
    t.corpus({}, { server: { url: "http://127.0.0.1:1" } });
    repositoryIn(t).commit("first");
    (await t.run(["ab", "HEAD", "HEAD"])).exits(2, /the server that is running now/);
  },

  async URLs(t) {
    const serve = (script) =>
      t.serve(({ url }, response) => {
        response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
        response.end(url.endsWith(".js") ? t.read("draw.js") : pageWith(script));
      });
    const [old, candidate] = [await serve("draw()"), await serve("draw(0.5)")];
    (await t.run(["ab", `${old.url}/map.html?z=3`, candidate.url, ...PAGES_ONCE])).failsWith(/screenshot differs/);
    assert.equal(old.requests[0].url, "/map.html?z=3");
  },

  async "revisions are built in worktrees, from a monorepo's subfolder, and the checkout is not touched"(t) {
    const { git, commit } = repositoryIn(t);
    const corpus = {
      schemaVersion: 2,
      id: "app",
      root: "dist",
      defaults: { viewport: [400, 300] },
      scenarios: [{ id: "s", page: "index.html" }],
    };
    const unbuildable = commit("before the app", { "app/framegate.json": corpus });
    const old = commit("first", { "app/src/index.html": pageWith("draw()"), "app/src/draw.js": t.read("draw.js") });
    const candidate = commit("darker", { "app/src/index.html": pageWith("draw(0.5)") });
    t.write({ "app/src/index.html": "work in progress" });
    const state = () => [git("status", "--porcelain"), git("worktree", "list"), git("reflog"), t.exists("app/dist")];
    const before = state();
    const ab = (...revisions) =>
      t.run(["ab", ...revisions, "--build", "cp -r src dist", ...PAGES_ONCE], { cwd: "app" });

    const { report } = (await ab("HEAD~1", "main")).failsWith(/screenshot differs/);
    assert.deepEqual([report.baseline.gitCommit, report.gitCommit], [old, candidate]);
    (await ab(unbuildable, "main")).exits(
      4,
      /the old build, \w+, cannot be measured: `cp -r src dist` exited with status 1/,
    );
    (await ab("main", unbuildable)).exits(1, /the new build/);
    assert.deepEqual(state(), before);

    git("clone", "--quiet", "--depth=1", `file://${t.folder}`, "../shallow");
    (await t.run(["ab", "HEAD~1", "HEAD"], { cwd: "../shallow/app" })).exits(2, /shallow: run `git fetch --unshallow/);
  },

  async "each revision can start a server of its own"(t) {
    const { commit } = repositoryIn(t);
    t.corpus({}, { server: { command: "node own-server.mjs {port}", url: "http://127.0.0.1:{port}" } });
    commit("first", { "index.html": pageWith("draw()") });
    commit("darker", { "index.html": pageWith("draw(0.5)") });
    (await t.run(["ab", "HEAD~1", "HEAD", ...PAGES_ONCE])).failsWith(/screenshot differs/);
  },
};
