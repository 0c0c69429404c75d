// What the probe counts, and that a page cannot tell it is there.
import assert from "node:assert/strict";

export default {
  async "work is counted exactly, without the probe's own calls"(t) {
    const run = await t.measure(`const gl = draw(); gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 4, 2, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(999));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(5, 5));
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array([0, -0.8, 0, 0]), 1, 1);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      await sleep(100); draw(); draw();
      performance.measure("parse", { start: 1, end: 4 }); performance.measure("parse", { start: 5, end: 7 });
      spawn('draw(0, open(new OffscreenCanvas(8, 8))); performance.measure("decode", { start: 0, end: 2 })')`);
    const { firstVisibleMs, settledMs, transferBytes, blockingTimeMs, longestTaskMs, ...counts } = run.passes().metrics;
    assert.deepEqual(counts, {
      drawCalls: 4,
      vertices: 12,
      glCalls: 19 + 7 + 4 + 19,
      uploadBytes: 24 + 32 + 100 + 4 + 24,
      programLinks: 2,
      readbacks: 1,
      frames: 2,
      requests: 3,
      "stages.parseMs": 5,
      "stages.decodeMs": 2,
    });
    assert.ok(firstVisibleMs < settledMs && transferBytes > t.read("draw.js").length);
    assert.match(run.scenario.webgl.renderer, /SwiftShader/);
    assert.equal(run.scenario.webgl.contextAttributes.antialias, false);
    assert.deepEqual(
      run.scenario.shaders.map(({ stage }) => stage),
      ["vertex", "fragment"],
    );
    assert.match(run.report.shaderSources[run.scenario.shaders[0].sha256], /attribute vec2 at/);
  },

  async "the page sees the same functions, globals, timers and GL state"(t) {
    const script = `const gl = draw(), buffer = gl.createBuffer(), framebuffer = gl.createFramebuffer();
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer); gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer); gl.pixelStorei(gl.PACK_SKIP_ROWS, 3);
      const first = setTimeout(() => {}); await frame(); await frame();
      const thrown = (call) => { try { call(); } catch (error) { return error.message; } };
      window.seen = {
        nextTimer: setTimeout(() => {}) - first,
        state: [gl.getError(), gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) === buffer, gl.getParameter(gl.PACK_SKIP_ROWS),
          gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) === framebuffer, gl.getParameter(gl.RENDERBUFFER_BINDING)],
        functions: [gl.drawArrays.name, gl.drawArrays.length, /native code/.test(gl.drawArrays), Worker.prototype.constructor === Worker],
        subclass: new (class Tile extends OffscreenCanvas {})(1, 1).constructor.name,
        errors: [thrown(() => gl.drawArrays()).includes("3 arguments required"), thrown(() => gl.clear.call({}, 0))],
        globals: Object.getOwnPropertyNames(window).filter((name) => /framegate/i.test(name)),
      }`;
    const equals = {
      nextTimer: 1,
      state: [0, true, 3, true, null],
      functions: ["drawArrays", 3, true, true],
      subclass: "Tile",
      errors: [true, "Illegal invocation"],
      globals: [],
    };
    (await t.measure(script, { steps: [{ expect: "seen", equals }] })).passes();
  },

  async "a page that replaces the built-ins is still measured"(t) {
    const script =
      "performance.now = () => 0; JSON.stringify = null; window.requestAnimationFrame = null; window.scheduler = {}; draw()";
    assert.ok((await t.measure(script)).passes().metrics.firstVisibleMs > 0);
  },

  async "a strict Content-Security-Policy stops neither the steps nor the blank check"(t) {
    const policy = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'";
    t.write({
      "index.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
        <canvas></canvas><button>Zoom</button><script type="module" src="app.js"></script>`,
      "app.js": `import { draw, open } from "./draw.js"; const gl = open(); if (location.search) gl.viewport(0, 0, 0, 0);
        draw(0, gl); onclick = () => { window.clicked = true; }`,
    });
    const steps = [
      { click: "button", until: "window.clicked" },
      { evaluate: "window.n = 1" },
      { expect: "n", equals: 1 },
    ];
    t.corpus([
      { ready: "true", steps },
      { id: "blank", page: "index.html?blank" },
    ]);
    assert.ok((await t.run(["run"])).failsWith(/canvas is blank/).scenario.invariants.passed);
  },

  async "scale factors give the canvas sizes of a real screen"(t) {
    const script = `new ResizeObserver(([{ devicePixelContentBoxSize: [size] }]) => {
        canvas.width = size.inlineSize; canvas.height = size.blockSize; draw(); }).observe(canvas)`;
    for (const deviceScaleFactor of [1.5, 2]) {
      const body = '<canvas style="display: block; width: 100vw; height: 100vh"></canvas>';
      const steps = [{ expect: "[devicePixelRatio, innerWidth]", equals: [deviceScaleFactor, 400] }];
      const { state, evidence } = (await t.measure(script, { body, deviceScaleFactor, steps })).passes().sample;
      for (const { width, height } of [state.canvases[0], evidence.screenshot])
        assert.deepEqual([width, height], [400 * deviceScaleFactor, 300 * deviceScaleFactor]);
    }
  },
};
