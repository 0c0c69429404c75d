// Reproducing a stored artifact, and tracing.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a corpus names environment variables this way
import assert from "node:assert/strict";
import { eventually, pageWith } from "../../support/trial.mjs";

const steps = [{ evaluate: "0" }, { expect: "picked", equals: 7 }];

export default {
  async "a fault comes back, or does not, by the stored definition"(t) {
    t.write({ "index.html": pageWith("draw(); window.picked = 8"), "fine.html": pageWith("draw()") });
    t.corpus([{ steps }, { id: "fine", page: "fine.html" }]);
    (await t.run(["run", "--output", "ci"])).exits(1);
    t.corpus({ id: "rewritten" });
    const again = (await t.run(["repro", "ci"])).exits(
      1,
      /This fault of s came back: step 2/,
      /machine is like/,
      /are the same as/,
    );
    assert.deepEqual(again.report.leftOut, ["fine"]);

    t.write({ "index.html": pageWith("draw(); window.picked = 7") });
    const env = { FRAMEGATE_RUNNER_IMAGE: "laptop" };
    (await t.run(["repro", "ci", "s"], { env })).passes(
      /did not come back/,
      /runnerImage: .*then laptop/,
      /s: \/index.html changed/,
    );
    (await t.run(["repro", "ci", "fine"])).passes(/had no fault/);
    (await t.run(["repro", "ci", "absent"])).exits(2, /selects no scenario/);
  },

  async "a fault against a baseline is judged against that baseline again"(t) {
    t.write({
      "a/index.html": pageWith("draw()"),
      "index.html": pageWith("draw(0.5)"),
      "a/draw.js": t.read("draw.js"),
    });
    t.corpus({});
    (await t.run(["ab", "a", ".", "--samples", "1", "--output", "ci"])).failsWith(/screenshot differs/);
    (await t.run(["repro", "ci"])).exits(1, /came back: the final screenshot differs/);
  },

  async "a slowdown that ab found is not called gone"(t) {
    t.write({
      "old/cost": "1000",
      cost: "1100",
      "b.json": { schemaVersion: 2, scenarios: { s: { workMs: { failure: 1e9 } } }, ab: { metrics: ["workMs"] } },
    });
    t.corpus({ command: ["sh", t.path("report-metric.sh")] }, { budgets: "b.json" });
    (await t.run(["ab", "old", ".", "--output", "ci"])).failsWith(/slower/);
    assert.match((await t.run(["repro", "ci", "--trust"])).stdout, /was not retested/);
  },

  async "nothing out of an artifact runs or reaches further unless it is trusted"(t) {
    t.corpus({ command: ["sh", "-c", "echo >> ran"] });
    (await t.run(["run", "--output", "ci"])).passes();
    (await t.run(["repro", "ci"])).exits(2, /runs `sh -c echo >> ran`.*--trust/);
    assert.equal(t.read("ran"), "\n");
    (await t.run(["repro", "ci", "--trust"])).passes();
    assert.equal(t.read("ran"), "\n\n");
    for (const [corpus, page, pattern] of [
      [{ root: ".." }, "p", /reads \//],
      [{ allowHosts: ["127.0.0.2"] }, "p", /connects to 127.0.0.2/],
      [{ server: { command: "echo >> ran", url: "http://127.0.0.1:1" } }, "p", /runs `echo/],
      [{ defaults: { initScript: { path: "ran" } } }, "p", /reads (\.\/)?ran\./],
      [{}, "p?${env:HOME}", /reads \$\{env:HOME\}/],
    ]) {
      t.write({ "ci/corpus.json": { schemaVersion: 2, id: "test", ...corpus, scenarios: [{ id: "s", page }] } });
      (await t.run(["repro", "ci"])).exits(2, pattern);
    }
  },

  async "an artifact's reference corpus is not followed"(t) {
    const stored = JSON.parse((await t.measure("draw()")).file("corpus.json"));
    t.write({ "framegate-artifact/corpus.json": { ...stored, references: "framegate-artifact/absent.json" } });
    (await t.run(["repro", "framegate-artifact"])).passes();
  },

  async "--headed leaves the page open at the failing step"(t) {
    const beacon = await t.serve((_request, response) => response.end());
    await t.measure(`draw(); window.picked = 8; setInterval(() => fetch("${beacon.url}"), 100)`, {
      steps,
      backgroundRequests: [beacon.url],
    });
    (
      await t.run(["repro", "framegate-artifact", "--headed"], {
        env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined },
      })
    ).exits(3, /needs a display/);
    const running = t.start(["repro", "framegate-artifact", "--headed", "--timeout", "120000"], {
      wrapper: ["xvfb-run", "-a"],
    });
    await eventually(() => /step 2 \(expect\).*Close the window/.test(running.stderr), "the journey to stop");
    const before = beacon.requests.length;
    await eventually(() => beacon.requests.length > before + 3, "the page to stay alive");
    assert.ok(t.processes().some(({ command }) => command.includes("--auto-open-devtools-for-tabs")));
    process.kill(t.processes().find(({ command }) => command.startsWith(t.binary)).pid, "SIGINT");
    await running.ended;
  },

  async "--trace adds an untimed pass with a trace, a profile and a filmstrip"(t) {
    const script = `function busyParsing() { for (const end = performance.now() + 100; performance.now() < end; ); }
      fetch("draw.js?token=sesame1234"); busyParsing(); draw(); await sleep(500); draw(); await sleep(500); draw(0.9)`;
    t.write({ "index.html": pageWith(script) });
    t.corpus({});
    const run = (await t.run(["run", "--trace"])).passes().hides("sesame1234");
    const { trace, samples } = run.scenario;
    assert.equal(samples.length, 1);
    assert.ok(JSON.parse(run.file(trace.events)).traceEvents.some(({ name }) => name === "ResourceSendRequest"));
    assert.ok(
      JSON.parse(run.file(trace.profile)).nodes.some(({ callFrame }) => callFrame.functionName === "busyParsing"),
    );
    assert.ok(trace.filmstrip.length >= 2 && trace.filmstrip.length <= 4, "repeats are dropped");
    assert.deepEqual([trace.filmstrip[0].progress, trace.filmstrip.at(-1).progress], [0, 1]);
  },
};
