// Pages written as their libraries' tutorials would write them, with no thought for framegate.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { install } from "./site.mjs";

const pick = (selector, text) => ({ click: [200, 150], name: "pick", until: { selector, text } });
const pan = { drag: [100, 200], to: [200, 220], name: "pan" };
const zoom = { wheel: [200, 150], deltaY: -300, moves: 1, name: "zoom" };
const frozen = { animated: true, freeze: { frames: 5 } };

/**
 * Takes a snapshot after each step, in two samples. The only failures may be that nobody has approved them, so each
 * was the same both times; and each step must have changed the picture.
 */
async function travel(t, library, actions, scenario = {}) {
  install(t, library);
  const steps = actions.flatMap((step) => [step, { snapshot: step.name }]);
  t.corpus({ page: `${library}.html`, measurementRuns: 2, steps, ...scenario });
  const run = await t.run(["run"]);
  run.failsWith(...actions.map(({ name }) => new RegExp(`"${name}" has no approved image`)));
  assert.equal(new Set(run.scenario.pixelChecks.map(({ actual }) => actual)).size, actions.length);
  assert.ok(run.metrics.interactionLatencyMs > 0);
  return run;
}

const canvasKinds = ({ sample }) => sample.state.canvases.map(({ kind }) => kind);

export default {
  async "three.js: a spinning cube among random stars is picked and orbited"(t) {
    const run = await travel(t, "three", [pick("output", "cube"), pan], frozen);
    const { drawCallsPerFrame, programLinks, requests, settledMs } = run.metrics;
    assert.deepEqual([drawCallsPerFrame, programLinks, requests, settledMs], [2, 2, 5, undefined]);
    assert.deepEqual(canvasKinds(run), ["webgl2"]);
  },

  async "PixiJS: a texture that a worker loads is drawn and picked"(t) {
    const run = await travel(t, "pixi", [pick("output", "sprite")], frozen);
    assert.equal(run.metrics.drawCallsPerFrame, 1);
    assert.ok(run.metrics.uploadBytes >= 256 * 256 * 4);
    assert.deepEqual(canvasKinds(run), ["webgl2"], "its feature tests are not canvases of the page");
  },

  async "OpenLayers: tiles and vectors are picked, panned and zoomed"(t) {
    const run = await travel(t, "openlayers", [pick("output", "Middle Park"), pan, zoom], { freeze: { frames: 20 } });
    assert.ok(run.metrics.interactionLatencyMs >= 249, "OpenLayers waits 250 ms for a second click");
    assert.ok(run.metrics["steps.pan.frames"] > 0 && run.metrics["steps.zoom.requests"] > 0);
    assert.equal(run.metrics.drawCalls, 0);
  },

  async "Leaflet: a popup has faded in before its snapshot, and a pan that only moves the canvas has frames"(t) {
    const run = await travel(t, "leaflet", [pick(".leaflet-popup", "Middle Park"), pan]);
    assert.ok(run.metrics["steps.pan.frameRateFps"] > 0);
    assert.deepEqual(canvasKinds(run), ["2d"]);
  },

  async "Leaflet: image tiles that arrive after the canvas is drawn are part of settling"(t) {
    install(t, "leaflet");
    const { promise: drawn, resolve: release } = Promise.withResolvers();
    const tiles = await t.serve(async ({ url }, response) => {
      if (url === "/drawn") release(sleep(400));
      await drawn;
      response.end(readFileSync(t.path("tiles/0/0/0.png")));
    });
    const signal = `requestAnimationFrame(() => setTimeout(() => fetch("${tiles.url}/drawn"), 50));`;
    t.write({ "leaflet.js": t.read("leaflet.js").replace("tiles/", `${tiles.url}/`) + signal });
    t.corpus({ page: "leaflet.html" });
    const { metrics, scenario } = (await t.run(["run"])).passes();
    const tileEnds = scenario.timeline.requests.filter(({ url }) => url.endsWith(".png")).map(({ endMs }) => endMs);
    assert.equal(tileEnds.length, 4);
    assert.ok(metrics.settledMs > Math.max(...tileEnds) - 5, `${metrics.settledMs} against ${tileEnds}`);
    assert.equal(metrics.frames, 1);
  },

  async "Leaflet: a map of images alone needs, and is told of, canvas: false"(t) {
    const scenario = { page: "leaflet.html?marker", canvas: false };
    const marker = { ...pick(".leaflet-popup", "Middle Park"), click: ".leaflet-marker-icon" };
    const run = await travel(t, "leaflet", [marker, zoom], scenario);
    assert.ok(run.metrics["steps.zoom.requests"] > 0);
    t.corpus({ page: scenario.page });
    (await t.run(["run"])).failsWith(/set "canvas": false/);
  },

  async "Leaflet: a map is zoomed from a list, and pinched out"(t) {
    install(t, "leaflet");
    const list = `window.zoom = () => map.getZoom();
      document.querySelector("output").innerHTML = "<select><option>1</option><option>2</option></select>";
      document.querySelector("select").onchange = ({ target }) => map.setZoom(+target.value);`;
    t.write({ "leaflet.js": t.read("leaflet.js") + list });
    const steps = [
      { select: "select", option: "2" },
      { expect: "zoom()", equals: 2 },
      { pinch: [200, 150], scale: 0.5, moves: 4 },
      { expect: "zoom()", equals: 1 },
    ];
    t.corpus({ page: "leaflet.html", touch: true, steps });
    (await t.run(["run"])).passes();
  },

  async "Cesium: a globe is picked, and its sandboxed info box is not disturbed"(t) {
    install(t, "cesium");
    const describe = 'viewer.entities.values[0].description = "<p>Open daily</p>";';
    t.write({ "cesium.js": t.read("cesium.js") + describe });
    const steps = [
      { wait: "performance.getEntriesByType('resource').some(({ name }) => /NaturalEarthII.*jpg$/.test(name))" },
      pick(".cesium-infoBox-title", "Middle Park"),
      { hover: ".cesium-infoBox-iframe" },
    ];
    t.corpus({ page: "cesium.html", animated: true, timeoutMs: 120_000, steps });
    const run = (await t.run(["run"])).passes();
    assert.ok(run.metrics["steps.pick.readbacks"] > 0 && run.metrics.frameRateFps > 0);
    assert.deepEqual(canvasKinds(run), ["webgl2"]);
  },
};
