// The exact pass: what it makes repeat, what it counts, and its ways out.
import assert from "node:assert/strict";
import { WebSocketServer } from "ws";
import { whileBusy } from "../../support/load.mjs";
import { pageWith } from "../../support/trial.mjs";
import { buildSite } from "../maps/site.mjs";

const quick = (t, script, { body, corpus, ...scenario } = {}, ...more) => {
  t.write({ "index.html": pageWith(script, body) });
  t.corpus(scenario, corpus);
  return t.run(["run", "--quick", ...more]);
};
const passOf = (run) => run.scenario.exactPasses[0];
const fingerprint = (run) => ({ picture: passOf(run).evidence.screenshot.pixelSha256, ...passOf(run).metrics });

function builds(t, old, changed, scenario = {}) {
  t.write({ "old/index.html": pageWith(old), "new/index.html": pageWith(changed) });
  for (const side of ["old", "new"]) t.write({ [`${side}/draw.js`]: t.read("draw.js") });
  t.corpus(scenario);
}

/** Each part of the picture, and the number of draws, depends on another race. */
const RACES = `
  const context = canvas.getContext("2d");
  let row = 0;
  const mark = (value) => context.fillRect(0, 4 * row++, 1 + (Math.abs(value) % 399), 3);
  mark(Math.random() * 400);
  mark(Date.now());
  for (const name of ["a", "b", "c"]) {
    const worker = spawn(\`for (let i = 0; i < \${name === "a" ? 3e6 : 10}; i++); setTimeout(() => postMessage(performance.now()), 30)\`);
    worker.onmessage = ({ data }) => { mark(data); mark(name.charCodeAt(0)); worker.terminate() };
    fetch("draw.js?" + name).then((response) => response.text()).then(() => mark(performance.now() + name.charCodeAt(0)));
  }
  new ResizeObserver(() => mark(performance.now())).observe(canvas);
  canvas.animate({ opacity: [0.5, 1] }, 300).finished.then(() => mark(performance.now()));
  requestIdleCallback(() => mark(performance.now()));
  const start = performance.now();
  (function fade(now) { mark(now); if (now - start < 300) requestAnimationFrame(fade) })(start);
  for (const type of ["pointermove", "wheel", "keydown", "pointerup"]) addEventListener(type, (event) => mark(event.timeStamp));`;

export default {
  async "a page full of races gives one picture and one set of counts, also on a busy machine"(t) {
    const steps = [{ drag: [50, 50], to: [150, 90] }, { wheel: [50, 50], deltaY: -200, moves: 3 }, { key: "a" }];
    const calm = fingerprint((await quick(t, RACES, { steps })).passes());
    await whileBusy(4, async () => {
      for (let load = 0; load < 2; load++)
        assert.deepEqual(fingerprint((await t.run(["run", "--quick"])).passes()), calm);
    });
    assert.ok(calm.scriptWork > 3e6, "the work of a worker that was ended is counted");
  },

  async "--quick has the pass as its one sample, and a full run has it in place of a warm-up"(t) {
    const run = (await quick(t, "draw()")).passes();
    assert.deepEqual(
      [run.scenario.samples.length, run.sample.exact, run.scenario.notMeasured],
      [1, true, ["firstVisibleMs", "settledMs", "blockingTimeMs", "longestTaskMs"]],
    );
    const full = (await t.run(["run", "--warmups", "1", "--samples", "2"])).passes();
    assert.deepEqual(full.stderr.trim().split("\n"), ["s: exact pass", "s: sample 1 of 2", "s: sample 2 of 2"]);
    const { summary, timedCounts } = full.scenario;
    assert.deepEqual(
      [summary.drawCalls.source, summary.settledMs.count, timedCounts.drawCalls.count],
      ["exact-pass", 2, 2],
    );
  },

  async "vertices and script work are counted for the journey and for a named step, in frames and workers too"(t) {
    const loop = (count) => `let sum = 0; for (let i = 0; i < ${count}; i++) sum += i;`;
    t.write({ "frame.html": `<script>${loop(20_000)}</script>` });
    const script = `const gl = draw();
      document.body.append(Object.assign(document.createElement("iframe"), { src: "//localhost:" + location.port + "/frame.html" }));
      onclick = () => {
        spawn("${loop(300_000)}");
        gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 5);
        gl.getExtension("WEBGL_multi_draw").multiDrawArraysWEBGL(gl.TRIANGLES, [0, 0], 0, [9, 3, 3], 1, 2);
      }`;
    const { metrics } = (await quick(t, script, { steps: [{ click: [9, 9], name: "go" }] })).passes();
    assert.deepEqual([metrics.vertices, metrics["steps.go.vertices"]], [24, 21]);
    const thousands = (name) => Math.floor(metrics[name] / 1000);
    assert.deepEqual([thousands("scriptWork"), thousands("steps.go.scriptWork")], [320, 300]);
  },

  async "a quadratic handler fails in one pair, which is confirmed, and the budget file can accept it"(t) {
    const page = (inner) => `draw(); const ids = [...Array(1000).keys()];
      onclick = () => { let hits = 0; ids.forEach((a) => ${inner}); draw(0.5); window.done = hits }`;
    builds(t, page("hits++"), page("ids.forEach((b) => { hits += a === b })"), {
      steps: [{ click: [9, 9], until: "window.done" }],
    });
    const run = (await t.run(["ab", "old", "new"])).failsWith(/^scriptWork went from .* past the limit of 50%/);
    assert.deepEqual([run.scenario.exactPasses.length, run.sample.exact], [2, true]);
    const accepted = JSON.parse(`{${/"acceptedGrowth".*/.exec(run.messages()[0])[0]}}`);
    t.write({ "budgets.json": { schemaVersion: 3, ...accepted } });
    (await t.run(["ab", "old", "new", "--quick", "--budgets", "budgets.json"])).passes(/which the budget file accepts/);
  },

  async "what varies from pass to pass is named, and what is steady is still judged"(t) {
    const page = (shade) => `const context = canvas.getContext("2d");
      const [dice] = crypto.getRandomValues(new Uint32Array(1));
      context.fillStyle = "#" + (dice % 0xffffff).toString(16).padStart(6, "0");
      context.fillRect(0, 0, 5, 5);
      context.fillStyle = "${shade}";
      context.fillRect(100, 100, 100, 100);
      fetch("draw.js?" + dice);
      (function roll() { for (let i = 0; i < 1000 + (dice % 9973); i++); })();`;
    builds(t, page("red"), `${page("red")} // again`);
    const same = (await t.run(["ab", "old", "new", "--quick"])).passes(
      /only one pass asked for \/draw.js\?\d+.*varies most is roll/,
    );
    assert.match(same.messages("warning").join(), /5x5 at 0,0/);
    builds(t, page("red"), page("blue"));
    (await t.run(["ab", "old", "new", "--quick"])).failsWith(/differs from the baseline: 10,000 pixels/);
  },

  async "a timed sample that shows another picture or result is reported"(t) {
    const script = `const start = performance.now();
      for (let i = 0; i < 3e7; i++) Math.sqrt(i);
      window.slow = performance.now() > start ? "yes" : "no";
      draw(slow === "yes" ? 0.5 : 0);`;
    const run = (await t.measure(script, { measurementRuns: 2, steps: [{ expect: "slow" }] })).passes();
    assert.match(
      run.messages("warning").join("\n"),
      /`slow` is "yes" in real time and "no" in the exact pass.*\n.*looks different in real time/,
    );
  },

  async "a tour whose unseen frames are left out has the pictures of one with every frame drawn"(t) {
    const tour = { near: { zoom: 15 }, turned: { center: [13.41, 52.505], zoom: 13.5, bearing: 30 } };
    const picturesWith = async (reading, ...more) => {
      buildSite(t.folder, "maplibre", [
        ["  map.on(", `map.on("idle", () => { window.bytes ??= ${reading} }); map.on(`],
      ]);
      t.corpus({ steps: [{ tour }, ...more] });
      const run = (await t.run(["run", "--quick"])).failsWith(/"near" has no approved/, /"turned" has no approved/);
      return [run.metrics.drawCalls, ...passOf(run).evidence.snapshots.map(({ pixelSha256 }) => pixelSha256)];
    };
    // A page that reads its canvas gets every frame.
    assert.deepEqual(
      await picturesWith("0"),
      await picturesWith("map.getCanvas().toDataURL().length", { expect: "bytes > 20000" }),
    );
  },

  async "an animation whose unseen frames are left out has the picture and the draws of one with every frame drawn"(t) {
    const outcomeOf = async (frames, first, more = "") => {
      const script = `${first}; const gl = open(); for (let n = 0; n < ${frames}; n++) { await frame(); gl.clear(gl.COLOR_BUFFER_BIT); draw((n % 50) / 100, gl); ${more} }`;
      const run = (await quick(t, script)).passes();
      return [run.metrics.drawCalls, passOf(run).evidence.screenshot.pixelSha256];
    };
    // What a canvas keeps from frame to frame is never left out.
    const [usual, kept] = ["", 'canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true })'];
    assert.deepEqual(await outcomeOf(Infinity, usual), await outcomeOf(Infinity, kept));
    // This one ends among the frames that are left out.
    assert.deepEqual(await outcomeOf(60, usual), await outcomeOf(60, kept));
    const isRead = `const pixel = new Uint8Array(4); gl.readPixels(200, 150, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel); if (!pixel[0]) throw new Error("nothing was drawn");`;
    await outcomeOf(60, usual, isRead);
  },

  async "transform feedback is not lost with the frames that nobody sees"(t) {
    const script = `const gl = open(); const program = gl.getParameter(gl.CURRENT_PROGRAM);
      gl.transformFeedbackVaryings(program, ["gl_Position"], gl.SEPARATE_ATTRIBS); gl.linkProgram(program);
      gl.shade = gl.getUniformLocation(program, "shade");
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
      for (let n = 0; ; n++) {
        await frame();
        if (n < 40) { draw(0, gl); continue; }
        const corners = new Float32Array(12);
        gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, corners, gl.STREAM_COPY);
        gl.beginTransformFeedback(gl.TRIANGLES); draw(0, gl); gl.endTransformFeedback();
        gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, corners);
        if (corners[3] !== 1) throw new Error("the draw was lost");
      }`;
    assert.ok((await quick(t, script)).passes().metrics.readbacks > 50);
  },

  async "a page that never rests has a picture that repeats, and counts for each frame"(t) {
    const script = "for (;;) { await frame(); draw((Date.now() % 977) / 2000); draw(0.1 * Math.random()) }";
    const run = (await quick(t, script, { animated: true })).passes();
    assert.deepEqual([run.metrics.drawCallsPerFrame, run.metrics.verticesPerFrame], [2, 6]);
    assert.deepEqual(fingerprint(await t.run(["run", "--quick"])), fingerprint(run));
  },

  async "an animation whose worker answers between its frames gets counts for each frame"(t) {
    const script = `const worker = spawn("onmessage = () => postMessage(0)");
      for (;;) { await frame(); draw(); worker.postMessage(0) }`;
    assert.equal((await quick(t, script, { animated: true })).passes().metrics.drawCallsPerFrame, 1);
  },

  async "an animation that never stops loading comes to its deadline"(t) {
    const script =
      'setInterval(() => fetch("draw.js").then((got) => got.text()), 1500); for (;;) { await frame(); draw() }';
    (await quick(t, script, { timeoutMs: 3000 })).failsWith(/timed out after 3000 ms/);
  },

  async "an animation that counts its frames is run to its end"(t) {
    const run = (await quick(t, "for (let i = 0; i < 60; i++) { await frame(); draw(i / 100) }")).passes();
    assert.deepEqual([run.metrics.drawCalls, run.sample.state.animated], [60, undefined]);
  },

  async "synchronous requests, a spin on the clock, a delay and a cookie's expiry all work"(t) {
    const script = `const request = new XMLHttpRequest();
      onclick = () => { request.open("GET", "draw.js?late", false); request.send(); window.got = request.status };
      new Worker(URL.createObjectURL(new Blob([\`importScripts("\${location.origin}/empty.js"); postMessage(1)\`]))).onmessage = () => draw();
      for (const end = performance.now() + 20; performance.now() < end; );
      document.cookie = "seen=1; expires=" + new Date(Date.now() + 60_000).toUTCString();
      const start = performance.now();
      await fetch("empty.js?slow");
      window.waited = performance.now() - start;`;
    t.write({ "empty.js": "" });
    const steps = [
      { click: [9, 9] },
      { expect: "[got, document.cookie, waited >= 5000]", equals: [200, "seen=1", true] },
    ];
    (await quick(t, script, { steps, routes: [{ url: "?slow", delayMs: 5000 }] })).passes();
  },

  async "a live socket and a page that is never idle are followed in real time, and the report says so"(t) {
    const { server, port } = await t.serve(() => {});
    new WebSocketServer({ server }).on("connection", (socket) => setTimeout(() => socket.send("0.5"), 300));
    const live = `new WebSocket("ws://127.0.0.1:${port}").onmessage = ({ data }) => { draw(data); window.heard = true }`;
    const run = (await quick(t, live, { ready: "window.heard" })).passes(/followed real time.*socket/);
    assert.equal(run.scenario.summary.drawCalls.source, "inexact-pass");
    const restless =
      "draw(); const { port1, port2 } = new MessageChannel(); port1.onmessage = () => port2.postMessage(0); port2.postMessage(0)";
    (await quick(t, restless, { timeoutMs: 60_000 })).passes(/followed real time.*without a pause/);
  },

  async '"exact": false turns the pass off, and its counts are not compared with exact ones'(t) {
    const off = (await quick(t, "draw()", { exact: false })).passes(/the exact pass is turned off/);
    assert.deepEqual(
      [off.scenario.exactPasses, off.metrics.scriptWork, off.metrics.drawCalls],
      [undefined, undefined, 1],
    );
    t.corpus({ exact: false, freeze: {} });
    (await t.run(["run"])).exits(2, /\$\.scenarios\[0\]\.exact: "freeze" is a setting of the exact pass/);
  },

  async "time spent waiting for a CPU does not count against timeoutMs"(t) {
    // The work is sized on this machine, so that it takes a third of the limit when nothing competes with it.
    const work = "let sum = 0; for (let i = 0; i < 6e8; i++) sum ^= i; draw()";
    const calm = (await t.measure(work, { exact: false })).passes();
    t.corpus({ exact: false, timeoutMs: Math.round(3 * calm.metrics.settledMs) + 300 });
    await whileBusy(12, async () => (await t.run(["run"])).passes());
  },

  async "a page that had not finished is not called blank"(t) {
    const script =
      "const gl = open(); gl.drawArrays(gl.POINTS, 0, 0); fetch(location.origin.replace('127.0.0.1', 'localhost') + '/draw.js', { mode: 'no-cors' })";
    const run = await quick(t, script, { ready: "window.never", timeoutMs: 1000 });
    run.failsWith(/timed out after 1000 ms waiting for `window.never`/);
  },
};
