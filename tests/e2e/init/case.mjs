// `framegate init`: a first corpus, budgets and image that pass, and that notice a lost layer.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { assertValid } from "../../support/outcome.mjs";
import { pageWith } from "../../support/trial.mjs";

// init keeps every core busy for a while, to learn which counts follow the number of frames.
export const alone = true;

const WRITTEN = ["framegate-snapshots", "framegate.budgets.json", "framegate.json"];
const written = (t) =>
  readdirSync(t.folder)
    .filter((name) => name.startsWith("framegate"))
    .sort();

/** A basemap, and a few small points over it from a file. */
const MAP = `const gl = draw();
  const points = await (await fetch("points.json")).json();
  function render() {
    gl.viewport(0, 0, 400, 300);
    draw();
    for (const [x, y] of points) { gl.viewport(x, y, 8, 8); draw(0.8); }
  }`;

function writeBuild(t, script, body) {
  const points = [
    [190, 100],
    [220, 60],
  ];
  t.write({ "dist/index.html": pageWith(script, body), "dist/draw.js": t.read("draw.js"), "dist/points.json": points });
}

/** Gives the scenario that was written and its budgets, both valid. */
async function init(t, ...notes) {
  (await t.run(["init", "--samples", "2"])).passes(...notes);
  assert.deepEqual(written(t), WRITTEN);
  const [corpus, budgets] = ["framegate.json", "framegate.budgets.json"].map((name) => JSON.parse(t.read(name)));
  assertValid("corpus", corpus);
  assertValid("budgets", budgets);
  assert.equal(corpus.root, "dist");
  const [scenario] = corpus.scenarios;
  return { scenario, bounds: budgets.scenarios[scenario.id] };
}

/** The failures of a run, but for times past their bounds: those depend on what else the machine is doing. */
async function failures(t) {
  const { items } = (await t.run(["run", "--samples", "1", "--warmups", "0"])).report.evaluation;
  const isSlow = ({ metric, actual }) => /(Ms|Fps)$/.test(metric) && actual !== undefined;
  return items.filter((item) => item.level === "failure" && !isSlow(item)).map(({ message }) => message);
}

async function assertNoticesLostLayer(t) {
  assert.deepEqual(await failures(t), []);
  t.write({ "dist/points.json": [] });
  const messages = await failures(t);
  assert.equal(messages.length, 1);
  assert.match(messages[0], /snapshot "loaded"/);
}

export default {
  async "the base path comes from the build's HTML, and the size from --viewport"(t) {
    t.write({
      "dist/index.html": '<canvas></canvas><script type="module" src="/atlas/assets/app.js"></script>',
      "dist/assets/app.js": 'import { draw } from "/atlas/draw.js"; draw();',
      "dist/draw.js": t.read("draw.js"),
    });
    for (const size of ["390", "390x", "0x5", "390x9000"])
      (await t.run(["init", "--viewport", size])).exits(2, /a size such as 390x844/);
    (await t.run(["init", "--viewport", "320x240", "--samples", "1"])).passes(/served under \/atlas\//);
    const { server, defaults } = JSON.parse(t.read("framegate.json"));
    assert.deepEqual([server, defaults], [{ basePath: "/atlas/" }, { viewport: [320, 240] }]);
  },

  async "a build folder passes, and fails once its data layer is gone from an intact basemap"(t) {
    writeBuild(t, `${MAP} render();`);
    const { bounds } = await init(t);
    assert.ok(bounds.firstVisibleMs.failure > 0 && bounds.settledMs.failure > 0);
    assert.deepEqual(bounds.drawCalls, { failure: 4 });
    await assertNoticesLostLayer(t);
  },

  async "the picture of an animated page still guards its data layer"(t) {
    writeBuild(
      t,
      `${MAP} for (;;) { render(); gl.viewport(performance.now() / 10 % 300, 0, 40, 40); draw(Math.random()); await frame(); }`,
    );
    const { scenario, bounds } = await init(t, /never stops drawing/);
    assert.deepEqual([scenario.animated, scenario.freeze, scenario.pixels], [true, undefined, undefined]);
    assert.deepEqual(
      [bounds.frameRateFps.direction, bounds.settledMs, bounds.drawCalls],
      ["at-least", undefined, undefined],
    );
    await assertNoticesLostLayer(t);
  },

  async "a page without a canvas is timed by its document"(t) {
    writeBuild(
      t,
      `for (const point of await (await fetch("points.json")).json()) document.body.append(point);`,
      "<h1>Stops</h1>",
    );
    const { scenario } = await init(t, /has no canvas/);
    assert.equal(scenario.canvas, false);
    await assertNoticesLostLayer(t);
  },

  async "nothing is overwritten"(t) {
    writeBuild(t, "draw()");
    for (const name of ["framegate-snapshots/mine.png", "framegate.budgets.json", "framegate.json"]) {
      t.write({ [name]: "mine" });
      (await t.run(["init"])).exits(2, new RegExp(`${name.split("/")[0]} exists already`));
      assert.equal(t.read(name), "mine");
    }
  },

  async "nothing is written for a broken page"(t) {
    const pages = [
      ['draw(); await fetch("absent.json")', undefined, /HTTP 404 for \/absent.json/],
      ["draw(0, open(canvas, { colour: '1.0, 1.0, 1.0' })).clear(0x4000)", undefined, /blank/],
      ['throw new Error("no token")', "<h1>A map that never got its canvas</h1>", /no token/],
    ];
    for (const [script, body, cause] of pages) {
      writeBuild(t, script, body);
      (await t.run(["init"])).exits(1, /nothing was written/, cause);
      assert.deepEqual(written(t), []);
    }
  },
};
