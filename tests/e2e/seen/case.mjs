// Pages are judged by what their user can see: each canvas by itself, and the frames in between too.
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

function quick(t, script, { body, corpus, ...scenario } = {}) {
  t.write({ "index.html": pageWith(script, body) });
  t.corpus(scenario, corpus);
  return t.run(["run", "--quick"]);
}

function against(t, page, scenario) {
  t.write({ "old/index.html": pageWith(page(false)), "new/index.html": pageWith(page(true)) });
  for (const side of ["old", "new"]) t.write({ [`${side}/draw.js`]: t.read("draw.js") });
  t.corpus(scenario);
  return t.run(["ab", "old", "new", "--quick"]);
}

const MAP = '<canvas id="map" width="400" height="300"></canvas>';
const layer = (width, height) =>
  `<canvas id="top" width="${width}" height="${height}" style="position: absolute; top: 0; left: 0; pointer-events: none"></canvas>`;
const sketch = 'document.querySelector("#top").getContext("2d").fillRect(2, 2, 20, 4);';
const NOTHING = "const gl = open(); gl.drawArrays(gl.TRIANGLES, 0, 0);";
const cover = (colour) => `${MAP}<div style="position: fixed; inset: 0; background: ${colour}">Loading</div>`;

export default {
  async "a blank map fails under a scale bar, under an overlay and beside another map"(t) {
    for (const body of [MAP + layer(30, 10), MAP + layer(400, 300)])
      (await quick(t, NOTHING + sketch, { body })).failsWith(/the canvas is blank.*canvas#map/);
    const beside =
      '<canvas id="map" width="150" height="150"></canvas><canvas id="top" width="150" height="150"></canvas>';
    (await quick(t, NOTHING + sketch, { body: beside })).failsWith(/the canvas is blank.*canvas#map/);
  },

  async "a good map passes under an empty overlay and beside a swatch of one colour"(t) {
    const empty = 'draw(); const top = open(document.querySelector("#top")); top.drawArrays(top.TRIANGLES, 0, 0)';
    (await quick(t, empty, { body: MAP + layer(400, 300) })).passes();
    const swatch = 'draw(); document.querySelector("#top").getContext("2d").fillRect(0, 0, 99, 99)';
    (
      await quick(t, swatch, {
        body: `<canvas width="300" height="200"></canvas><canvas id="top" width="20" height="20"></canvas>`,
      })
    ).passes();
  },

  async "a map of canvas tiles may have flat ones, but not only those"(t) {
    const tile = (left) => `<canvas width="128" height="128" style="position: absolute; left: ${left}px"></canvas>`;
    const body = `<div>${[0, 128, 256].map(tile).join("")}</div>`;
    const sea = `const tiles = [...document.querySelectorAll("canvas")].map((tile) => tile.getContext("2d"));
      for (const tile of tiles) tile.fillRect(0, 0, 128, 128);`;
    (await quick(t, `${sea} tiles[2].fillStyle = "tan"; tiles[2].fillRect(9, 9, 50, 50)`, { body })).passes();
    (await quick(t, sea, { body })).failsWith(/the canvas is blank/);
  },

  async "a map under a loading screen fails, and one under a tint does not"(t) {
    (await quick(t, "draw()", { body: cover("white") })).failsWith(/the canvas is covered/);
    (await quick(t, "draw()", { body: cover("#fff8") })).passes();
    const opened = (await quick(t, "draw()", { body: cover("white"), steps: [{ click: [9, 9] }] })).passes();
    assert.match(opened.messages("warning").join(), /no pixel of the canvas can be seen/);
  },

  async "a frame of another origin counts only once it is shown"(t) {
    t.write({ "map.html": pageWith("draw(); onmessage = () => console.error('a message of the probe')") });
    const script = (
      then,
    ) => `const view = Object.assign(document.createElement("iframe"), { src: "//localhost:" + location.port + "/map.html" });
      view.style.opacity = 0; document.body.append(view); ${then}`;
    const late = await t.measure(script("await sleep(700); view.style.opacity = 1"), { body: "<body>" });
    assert.ok(late.passes().metrics.firstVisibleMs >= 700);
    (await quick(t, script(""), { body: "<body>" })).failsWith(/no visible frame/);
  },

  async "an image or a font that arrives and cannot be decoded fails, and an empty tile does not"(t) {
    t.write({ "bad.png": "not a picture", "bad.woff2": "not a font, and long enough to be tried", "none.png": "" });
    const body = `${MAP}<img src="bad.png?attached"><img src="none.png"><p style="font-family: bad; position: fixed; top: 0; background: url(index.html)">text</p>
      <style>@font-face { font-family: bad; src: url(bad.woff2) }</style>`;
    const script = `draw(); new Image().src = "bad.png?detached"; new Image().src = "data:image/avif;base64,AAAA";
      await createImageBitmap(await (await fetch("bad.png?bitmap")).blob()).catch(() => {});`;
    const names = ["attached", "detached", "bitmap", "woff2", "index.html"];
    (await quick(t, script, { body })).failsWith(
      ...names.map((name) => new RegExp(`${name} arrived, but could not be decoded`)),
    );
  },

  async "a response that may not be stored, and that the page never reads, is not waited for"(t) {
    const { url } = await t.serve((_request, response) =>
      response.writeHead(200, { "cache-control": "no-store" }).end("ok"),
    );
    const script = `draw(); fetch("${url}/seen"); fetch("${url}/opaque", { mode: "no-cors" }); spawn('fetch("${url}/worker")')`;
    (await t.measure(script, { timeoutMs: 10_000 })).passes();
  },

  async "a download that is a 404 fails"(t) {
    const steps = [{ click: "a" }];
    const body = (file) => `<a download href="${file}">save</a>${MAP}`;
    (await quick(t, "draw()", { body: body("draw.js"), steps })).passes();
    (await quick(t, "draw()", { body: body("gone.csv"), steps })).failsWith(/HTTP 404 for \/gone.csv/);
  },

  async "a map that a step opens is measured, and one that never shows fails"(t) {
    const body = `<button>open</button><dialog>${MAP}</dialog>`;
    const steps = [{ click: "button" }];
    const run = await t.measure('onclick = () => { document.querySelector("dialog").showModal(); draw() }', {
      body,
      steps,
    });
    assert.ok(run.passes().metrics.firstVisibleMs > 0);
    (await quick(t, "draw()", { body, steps })).failsWith(/no visible frame: canvas#map cannot be seen/);
  },

  async "a page that redraws for ever after it is ready fails"(t) {
    const page = (bad) => `draw(); window.ready = true; while (${bad}) { await frame(); draw() }`;
    const run = (await against(t, page, { ready: "window.ready" })).exits(1);
    assert.match(run.messages().join("\n"), /idleFrames went from 0 to 30.*redraws for ever/);
  },

  async "work that a timer does just after `ready` belongs to the journey"(t) {
    const script = `draw(); await frame(); window.ready = true;
      setTimeout(() => { for (const end = performance.now() + 300; performance.now() < end; ); }, 150)`;
    const { summary } = (await t.measure(script, { ready: "window.ready" })).passes().scenario;
    assert.ok(summary.longestTaskMs.median >= 300 && summary.scriptWork.median > 1e6);
  },

  async "content that vanishes for a few frames fails, with those frames, and a flash does not"(t) {
    const page = (between) => (bad) =>
      `const context = canvas.getContext("2d");
      const paint = (parcels) => { context.fillStyle = "#bdf"; context.fillRect(0, 0, 400, 300); context.fillStyle = "#484";
        context.fillRect(0, 250, 400, 9); for (let i = 0; i < parcels; i++) context.fillRect(20 + 30 * i, 50, 12, 60) };
      paint(3);
      onclick = async () => { for (const parcels of ${bad} ? ${between} : [3, 3, 3]) { await frame(); paint(parcels) } }`;
    const scenario = { steps: [{ click: [9, 9] }] };
    const run = (await against(t, page("[0, 0, 3]"), scenario)).failsWith(/flickerFrames went from 0 to 2.*vanishes/);
    const { flicker, flickerStep } = run.scenario.exactPasses[0].evidence;
    assert.deepEqual(
      [flickerStep, flicker.length, flicker[0] === flicker[3], flicker[0] === flicker[1]],
      ["click1", 4, true, false],
    );
    (await against(t, page("[6, 6, 3]"), scenario)).passes();
  },

  async "a canvas that is blank for a frame after a resize fails"(t) {
    const page = (bad) => `const paint = () => draw().viewport(0, 0, canvas.width, canvas.height);
      paint();
      let isFirst = true;
      new ResizeObserver(() => {
        if (isFirst) return void (isFirst = false);
        canvas.width = innerWidth;
        ${bad ? "requestAnimationFrame(paint)" : "paint()"};
      }).observe(document.body);`;
    (await against(t, page, { steps: [{ resize: [300, 300] }] })).failsWith(/flickerFrames went from 0 to 1/);
  },
};
