// Nothing broken passes, and each failure is named, once.
import assert from "node:assert/strict";
import { eventually, pageWith } from "../../support/trial.mjs";

const failing = (script, pattern, scenario) => async (t) =>
  (await t.measure(script, scenario)).failsWith(...[pattern].flat());

const CONTROLS =
  '<canvas width="400" height="300"></canvas><button style="position: fixed; left: 9px">Zoom in</button>';
const BAD_SHADER = `const gl = draw(), shader = gl.createShader(gl.FRAGMENT_SHADER);
  gl.shaderSource(shader, "void main() { gl_FragColor = missing; }"); gl.compileShader(shader);`;

/** Kills a kind of browser process while the page waits, and checks that the next scenario still runs. */
async function killDuringLoad(t, type) {
  const beacon = await t.serve((_request, response) => response.end());
  t.write({ "index.html": pageWith(`draw(); await frame(); fetch("${beacon.url}")`), "next.html": pageWith("draw()") });
  t.corpus([
    { ready: "false", timeoutMs: 8000 },
    { id: "next", page: "next.html" },
  ]);
  const running = t.start(["run"]);
  await eventually(() => beacon.requests.length, "the page to load");
  for (const { pid, command } of t.processes()) if (type.test(command)) process.kill(pid, "SIGKILL");
  return running.ended;
}

export default {
  "a console error": failing(
    'draw(); console.error("%s is %d", "zoom", 3, { a: 1 })',
    /console.error: zoom is 3 Object {a: 1} \(\/index.html:\d+\)/,
  ),
  "an uncaught exception": failing("draw(); null.x", /^Uncaught TypeError: Cannot read .* \(\/index.html:\d+\)$/),
  "an unhandled rejection": failing(
    'draw(); Promise.reject(new Error("no style"))',
    /^Unhandled rejection: Error: no style/,
  ),
  "a rejection of a call that the probe watches": failing(
    'draw(); createImageBitmap(new Blob(["x"]))',
    /^Unhandled rejection: InvalidStateError/,
  ),
  "a missing resource": failing('draw(); fetch("tiles/1/2/3.pbf")', /^HTTP 404 for \/tiles\/1\/2\/3.pbf$/),
  "a missing page": failing("", [/HTTP 404 for \/absent.html/, /cannot open \/absent.html/], { page: "absent.html" }),
  "a wrong pick": failing(
    "draw(); window.picked = 7",
    /^step 1 \(expect\): expected `picked` to equal 210, but saw 7$/,
    {
      steps: [{ expect: "picked", equals: 210 }],
    },
  ),
  "a canvas that is blank under DOM controls": failing(
    "const gl = open(); gl.viewport(0, 0, 0, 0); draw(0, gl)",
    /canvas is blank/,
    { body: CONTROLS },
  ),
  "a canvas that was drawn and then cleared": failing(
    "const gl = draw(); await frame(); await frame(); gl.clearColor(0, 0.5, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT)",
    /canvas is blank/,
    {
      body: '<p>A map</p><canvas style="margin: 10.3px; border: 2px solid; background: linear-gradient(red, blue)"></canvas>',
    },
  ),
  "a clear alone": failing(
    "const gl = open(); gl.clearColor(1, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT)",
    /canvas is blank: nothing was drawn/,
  ),
  "drawing only into a framebuffer": failing(
    `const gl = open(), texture = gl.createTexture(); gl.bindTexture(gl.TEXTURE_2D, texture);
     gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 8, 8); gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
     gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0); draw(0, gl)`,
    /nothing was drawn/,
  ),
  "a zero-height container": failing("draw()", /its container div#map has zero height/, {
    body: '<div id="map" style="position: relative; overflow: hidden"><canvas style="position: absolute"></canvas></div>',
  }),
  "no canvas": failing("", /no canvas with a context.*"canvas": false/, { body: "<p>Loading</p>" }),
  "a canvas that is taken away": failing(
    "draw(); await sleep(100); canvas.remove()",
    /no canvas is visible at the end/,
  ),
  "an empty page that has no canvas by design": failing("", /page is blank/, { body: "", canvas: false }),
  "a lost context": failing(
    'const gl = draw(); await sleep(100); gl.getExtension("WEBGL_lose_context").loseContext()',
    /webgl2 context of canvas was lost/,
  ),
  "a shader that fails to compile": failing(
    BAD_SHADER,
    /fragment shader failed to compile: .*'missing' : undeclared identifier/,
  ),
  "a shader whose failure the page swallows": failing(
    `${BAD_SHADER} gl.getShaderParameter(shader, gl.COMPILE_STATUS); gl.deleteShader(shader)`,
    /fragment shader failed to compile: .*'missing'/,
  ),
  "a program that fails to link": failing(
    "const gl = draw(); gl.linkProgram(gl.createProgram())",
    /program failed to link/,
  ),
  "a GL error that the renderer finds": failing(
    "draw().bindBuffer(1, null)",
    /GL error: WebGL: INVALID_ENUM: bindBuffer/,
  ),
  "a GL error that the GPU process finds": failing(
    "const gl = draw(); gl.lineWidth(-1); draw()",
    /^GL error: GL_INVALID_VALUE/,
  ),
  "a worker that throws": failing(
    "draw(); spawn(\"throw new Error('bad tile')\")",
    /^Uncaught Error: bad tile \(blob:[^,]*$/,
  ),
  "a nested worker that throws": failing(
    "draw(); spawn(`spawn(\"throw new Error('deep')\")`)",
    /^Uncaught Error: deep \(blob:[^,]*$/,
  ),
  "a worker's console error": failing(
    "draw(); spawn(\"console.error('from a worker')\")",
    /console.error: from a worker[^,]*$/,
  ),
  "a classic worker whose script is missing": failing('draw(); new Worker("absent.js")', /absent\.js/),
  "a module worker whose script is missing": failing(
    'draw(); new Worker("absent.mjs", { type: "module" })',
    /absent\.mjs/,
  ),
  "a shared worker whose script is missing": failing('draw(); new SharedWorker("absent.js")', /absent\.js/),
  "an endless loop": failing(
    "draw(); await sleep(50); for (;;);",
    /main thread of \/index.html is stuck.*endless loop/,
    { timeoutMs: 3000 },
  ),
  "an endless loop in a worker": failing('draw(); spawn("for (;;);")', /worker blob:.* is stuck/, { timeoutMs: 3000 }),
  "a `ready` that keeps throwing": failing(
    "draw()",
    /timed out after 3000 ms waiting for `map.loaded\(\)`: it throws ReferenceError: map is not defined/,
    {
      ready: "map.loaded()",
      timeoutMs: 3000,
    },
  ),
  "a `ready` that is not JavaScript": failing("draw()", /SyntaxError.*a selector is written/, { ready: "#map canvas" }),
  "a failed page is not waited for to the deadline": failing(
    'await import("/absent.js")',
    [/HTTP 404/, /Failed to fetch dynamically/, /failed and went idle/],
    {
      ready: "window.map",
      timeoutMs: 250_000,
    },
  ),

  async "a request that never ends"(t) {
    const { url } = await t.serve(() => {});
    for (const ready of [undefined, "true"]) {
      const run = await t.measure(`draw(); fetch("${url}/tile.pbf")`, { timeoutMs: 3000, ready });
      run.failsWith(/the request for http:.*\/tile.pbf never ended/);
    }
  },

  async "a page that is stuck in a loop is not blamed on a request"(t) {
    const script = 'draw(); await frame(); fetch("/draw.js?again"); for (;;);';
    const run = (await t.measure(script, { timeoutMs: 3000 })).failsWith(/is stuck.*endless loop/);
    assert.doesNotMatch(run.text, /never ended/);
  },

  async "a refused connection"(t) {
    const run = await t.measure(`draw(); fetch("http://127.0.0.1:${await t.freePort()}/").catch(() => {})`);
    run.failsWith(/ERR_CONNECTION_REFUSED/);
  },

  async "a request that the page cancels is no failure"(t) {
    const { url } = await t.serve(() => {});
    const script = `draw(); const stop = new AbortController();
      fetch("${url}", { signal: stop.signal }).catch(() => {}); await sleep(50); stop.abort()`;
    (await t.measure(script)).passes();
  },

  async "a hung page keeps its evidence, and the next scenario runs"(t) {
    t.write({
      "index.html": pageWith("draw(); await frame(); await frame(); for (;;);"),
      "next.html": pageWith("draw()"),
    });
    t.corpus([
      { timeoutMs: 3000, warmupRuns: 1 },
      { id: "next", page: "next.html" },
    ]);
    const run = (await t.run(["run"])).failsWith(/endless loop/);
    assert.ok(run.file(run.sample.evidence.screenshot.path));
    assert.deepEqual(run.scenario.summary, {});
    assert.ok(run.report.scenarios[1].invariants.passed);
  },

  async "a crashed renderer"(t) {
    const run = (await killDuringLoad(t, /--type=renderer/)).failsWith(/renderer process crashed/);
    assert.ok(run.report.scenarios[1].invariants.passed);
  },

  async "a crashed GPU process"(t) {
    const run = (await killDuringLoad(t, /--type=gpu-process/)).exits(1, /the GPU process crashed/);
    assert.ok(run.report.scenarios[1].invariants.passed);
  },

  async "a dead browser is the machine's fault"(t) {
    const run = (await killDuringLoad(t, /^(?!.*--type=).*--remote-debugging-/s)).exits(3, /browser process died/);
    assert.equal(run.report.evaluation.level, "failure");
    await t.assertNothingLeft();
  },

  async "named errors can be allowed, and are still recorded"(t) {
    const script = 'draw(); fetch("tiles/9/9.pbf"); fetch("style.json")';
    const run = (await t.measure(script, { allowErrors: ["HTTP 404 for /tiles/*.pbf"] })).failsWith(/style.json/);
    assert.equal(run.sample.errors.allowed[0].message, "HTTP 404 for /tiles/9/9.pbf");
  },

  async "a blank canvas is allowed only by its own words"(t) {
    const script = 'canvas.getContext("2d").fillRect(0, 0, 400, 300)';
    (await t.measure(script, { allowErrors: ["canvas"] })).failsWith(/canvas is blank/);
    (await t.measure(script, { allowErrors: ["the canvas is blank"] })).passes();
  },

  async "dialogs are dismissed and recorded"(t) {
    const run = await t.measure('alert("hello"); window.answer = confirm("sure?"); draw()', {
      steps: [{ expect: "answer", equals: false }],
    });
    assert.deepEqual(run.passes().sample.state.dialogs, ["alert: hello", "confirm: sure?"]);
  },

  async "a flood of logs and odd Unicode harm nothing"(t) {
    const run = await t.measure(
      String.raw`draw(); console.error("half \ud83d nul \0 esc \x1b[2J \u202e end"); console.error("x".repeat(5e6));
      for (let i = 0; i < 5000; i++) { console.log("line", i); console.error("error", i); }`,
      { timeoutMs: 120_000 },
    );
    run.exits(1, /half � nul � esc �\[2J � end/);
    assert.equal(run.sample.errors.console.length, 51);
    assert.equal(run.sample.errors.console.at(-1).count, 4952);
    assert.ok(run.file("report.json").length < 100_000 && run.stdout.length < 10_000);
  },
};
