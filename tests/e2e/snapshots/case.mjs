// Snapshots, approval and the frozen pass.
import assert from "node:assert/strict";
import { cpSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pageWith } from "../../support/trial.mjs";

const steps = [{ snapshot: "map" }];
const MAP = (fill = 200, road = true) => `const pen = canvas.getContext("2d"); pen.fillStyle = "rgb(${fill} 220 180)";
  pen.fillRect(20, 20, 100, 50); pen.fillStyle = "black"; pen.fillRect(0, 200, 400, 9); if (${road}) pen.fillRect(200, 10, 1, 90)`;
const approvedFiles = (t) => readdirSync(t.path("snapshots/s")).filter((name) => !name.endsWith(".scene.json"));

async function approve(t, script, scenario) {
  (await t.measure(script, { steps, ...scenario })).failsWith(/no approved image.*framegate approve/);
  (await t.run(["approve"])).passes(/approved snapshots\/s\/map@chrome\d+-swiftshader-\w+-\w+\.png/);
}

export default {
  async "a snapshot is exact by default"(t) {
    await approve(t, MAP());
    assert.equal((await t.measure(MAP(), { steps })).passes().scenario.pixelChecks[0].outcome, "same");
    (await t.run(["approve"])).passes(/unchanged/);
    (await t.measure(MAP(203), { steps })).failsWith(/5,000 pixels .* by up to 3 levels, in 1 region: 100x50 at 20,20/);
    const run = (await t.measure(MAP(200, false), { steps })).failsWith(/90 pixels .* 1x90 at 200,10/);
    const { expected, actual, diff } = run.scenario.pixelChecks[0];
    for (const path of [expected, actual, diff]) assert.match(run.file(path), /PNG/);
    (await t.measure(MAP(), { steps, viewport: [400, 320], pixels: { shareTolerance: 0.5 } })).failsWith(
      /the size changed/,
    );
  },

  async "tolerances and masks let through only what they name"(t) {
    await approve(t, MAP());
    for (const [script, loose, tight] of [
      [MAP(203), { colorTolerance: 3 }, { colorTolerance: 2 }],
      [MAP(200, false), { shareTolerance: 0.001 }, { shareTolerance: 0.0005, ignoreAntialiasing: true }],
      [MAP(0), { masks: [[20, 20, 100, 50]] }, { masks: [[20, 20, 99, 50]] }],
    ]) {
      (await t.measure(script, { steps, pixels: loose })).passes();
      (await t.measure(script, { steps, pixels: tight })).failsWith(/differs from the approved image/);
    }
  },

  async "a mask that is taken out of the corpus hides nothing"(t) {
    await approve(t, MAP(), { pixels: { masks: [[20, 20, 100, 50]] } });
    (await t.measure(MAP(0), { steps })).failsWith(/5,000 pixels/);
  },

  async "a selector's mask covers where the element was and where it is"(t) {
    const withClock = (text) => ({
      body: `<canvas width="400" height="250"></canvas><b style="position: fixed; left: 9px; top: 99px">${text}</b>`,
      pixels: { masks: ["b"] },
    });
    await approve(t, MAP(), withClock("11:59:59 and more"));
    (await t.measure(MAP(), { steps, ...withClock("0") })).passes();
  },

  async "a setting that could never fail is refused"(t) {
    for (const pixels of [{ colorTolerance: 255 }, { shareTolerance: 1 }, { masks: [[0, 0, 400, 300]] }])
      (await t.measure(MAP(), { steps, pixels })).exits(2, /pixels/);
    const everything = {
      body: '<canvas width="400" height="300" style="display: block"></canvas>',
      pixels: { masks: ["canvas"] },
    };
    await approve(t, MAP(), everything);
    (await t.measure(MAP(), { steps, ...everything })).failsWith(/masks cover the whole image/);
  },

  async "loads that disagree are unstable, and can be approved only if enough is steady"(t) {
    const dice = "crypto.getRandomValues(new Uint8Array(1))[0] % 20";
    const script = `${MAP()}; for (let x = 0; x < 32; x++) pen.fillRect(300 + x, 40, 1, 1 + (${dice}))`;
    const run = (await t.measure(script, { steps })).failsWith(/no approved image/);
    assert.match(run.messages("warning")[0], /is unstable: between two loads of this build, .* at 3\d\d,[45]\d/);
    (await t.run(["approve"])).passes();
    const noise = `const pen = canvas.getContext("2d"); for (let x = 0; x < 400; x++) pen.fillRect(x, 0, 1, 15 * (${dice}))`;
    (await t.measure(noise, { steps })).failsWith(/is unstable.*Too little is steady/);
    (await t.run(["approve"])).exits(1, /its samples disagree/);
  },

  async "a final screenshot that was approved excuses that one difference from a baseline, and gates nothing else"(t) {
    for (const target of ["framegate.json", "index.html"]) {
      const run = (script, ...options) => {
        t.write({ "index.html": pageWith(script) });
        return t.run(["run", target, "--quick", ...options]);
      };
      t.corpus({});
      (await run(MAP(), "--output", "old")).passes();
      (await t.run(["approve", "old"])).exits(2, /no final screenshot that differs/);
      (await run(MAP(9), "--baseline", "old")).failsWith(/final screenshot differs from the baseline/);
      (await t.run(["approve"])).passes(/approved .*snapshots\/(s|index)\/final\+screenshot@chrome/);
      (await run(MAP(9), "--baseline", "old")).passes(/changed as its approved image says/);
      (await run(MAP(19), "--baseline", "old")).failsWith(/final screenshot differs from the baseline/);
      (await run(MAP(19), "--strict")).passes();
    }
  },

  async "a snapshot that varies in one small place can be approved"(t) {
    const script = `${MAP()}; for (const [x, level] of crypto.getRandomValues(new Uint8Array(8)).entries()) {
      pen.fillStyle = \`rgb(\${level} 0 0)\`; pen.fillRect(300 + x, 40, 1, 1) }`;
    await t.measure(script, { steps, exact: false, measurementRuns: 2 });
    (await t.run(["approve"])).passes(/approved/);
    (await t.measure(script, { steps, exact: false, measurementRuns: 2 })).passes(/is unstable/);
  },

  async "blank images and those of broken samples are not approved"(t) {
    await t.measure(`${MAP()}; console.error("broken")`, { steps });
    (await t.run(["approve"])).exits(1, /broken sample/);
    await t.measure('window.pen = canvas.getContext("2d"); pen.fillRect(0, 0, 0, 0)', {
      body: "<canvas></canvas>",
      steps: [...steps, { evaluate: "pen.fillRect(9, 9, 9, 9)" }],
    });
    (await t.run(["approve"])).exits(1, /it is blank/);
    assert.ok(!t.exists("snapshots"));
  },

  async "an image from another environment passes if it is the same, and else is not compared"(t) {
    await approve(t, MAP());
    const [own] = approvedFiles(t);
    const foreign = own.replace(/chrome\d+/, "chrome99").replace(/\w+\.png/, "other.png");
    renameSync(t.path(`snapshots/s/${own}`), t.path(`snapshots/s/${foreign}`));
    (await t.measure(MAP(), { steps })).passes();
    const run = (await t.measure(MAP(9), { steps })).exits(
      4,
      /browser chrome99, here chrome\d+; CPU vendor other, here/,
    );
    assert.match(run.file("junit.xml"), /<failure type="not-compared"/);
    (await t.run(["approve"])).passes();
    assert.deepEqual(approvedFiles(t).sort(), [own, foreign].sort());
    (await t.measure(MAP(9), { steps })).passes();
    (await t.measure(MAP(), { steps })).failsWith(/differs/);
    (await t.measure(MAP(9), { steps, corpus: { browserMajor: 99 } })).exits(3, /pins browserMajor 99/);
  },

  async "an artifact from CI is approved beside the local corpus only"(t) {
    const run = await t.measure(MAP(), { steps });
    const report = structuredClone(run.report);
    cpSync(run.artifact, t.path("download"), { recursive: true });
    rmSync(run.artifact, { recursive: true });
    Object.assign(report.corpus, { path: "../../elsewhere/framegate.json", folder: "/" });
    Object.assign(report.environment, { browserMajor: 200, architecture: "../../up" });
    t.write({ "download/report.json": report, "download/corpus.json": { snapshots: "/tmp" } });
    (await t.run(["approve", "download"])).passes();
    assert.match(approvedFiles(t)[0], /^map@chrome200-swiftshader-______up-/);

    report.scenarios[0].exactPasses[0].evidence.snapshots[0].path = "../draw.js";
    t.write({ "download/report.json": report });
    (await t.run(["approve", "download"])).exits(2, /leads outside the artifact/);
  },

  async "a damaged approved image is named"(t) {
    await approve(t, MAP());
    t.write({ [join("snapshots/s", approvedFiles(t)[0])]: "not an image" });
    (await t.measure(MAP(), { steps })).exits(2, /the approved image snapshots\/s\/map@/);
  },

  async "an animated page repeats in the frozen pass, and is timed outside it"(t) {
    const script = `const pen = canvas.getContext("2d"); let ticks = 0, hue = 0; setInterval(() => ticks++, 50); onclick = () => { hue = 180; };
      document.querySelector("b").animate({ translate: ["0", "300px"] }, { duration: 3000, iterations: Infinity });
      spawn("setInterval(() => postMessage(Math.random()), 100)").onmessage = ({ data }) => pen.fillRect(data * 400, 280, 5, 5);
      for (let n = 0; ; n++) { const time = await frame(); pen.fillStyle = "hsl(" + hue + " 90% 40%)"; window.hue = hue;
        for (const x of [n, ticks, time / 5, Date.now() % 400, Math.random() * 400]) pen.fillRect(x, Math.random() * 250, 4, 4); }`;
    const scenario = {
      body: '<canvas width="400" height="290" style="display: block"></canvas><b style="position: fixed; top: 0">x</b>',
      animated: true,
      ready: "window.hue === 0",
      freeze: { frames: 15 },
      steps: [{ click: [9, 99], until: "hue" }, { wait: 100 }, ...steps],
    };
    await approve(t, script, scenario);
    const { samples, summary } = (await t.measure(script, scenario)).passes().scenario;

    assert.ok(summary.frameRateFps.count === 1 && !samples[0].evidence.snapshots);
    (await t.measure(script, { ...scenario, freeze: { frames: 15, seed: 2 } })).failsWith(/differs/);
  },
};
