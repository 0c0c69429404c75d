// When a page counts as done, and which frames count.
import assert from "node:assert/strict";
import { WebSocketServer } from "ws";

/** The script draws early, then again after `late`, and says when. The page must not be settled before that. */
const waitsFor = (late) => async (t) => {
  const script = `draw(); ${typeof late === "function" ? await late(t) : late}; window.drawnAt = performance.now(); draw(0.5)`;
  const { metrics } = (await t.measure(script, { steps: [{ report: "drawnAt", name: "drawnAtMs" }] })).passes();
  assert.ok(metrics.settledMs >= metrics["stages.drawnAtMs"] - 1 && metrics.firstVisibleMs < metrics.settledMs);
  assert.equal(metrics.drawCalls, 2);
};
const fromWorker = (source) =>
  `await new Promise((resolve) => { spawn(\`${source}; postMessage(1)\`).onmessage = resolve; })`;

/** Something is drawn at once where it cannot be seen. Only what `reveal` does 400 ms later may count. */
const unseenUntil =
  (body, early, reveal = "draw(0, open(document.querySelector('#late')))") =>
  async (t) => {
    const script = `${early}; await sleep(400); window.shownAt = performance.now(); ${reveal}`;
    const steps = [{ report: "shownAt", name: "shownAtMs" }];
    const run = (await t.measure(script, { body: `${body}<canvas id="late"></canvas>`, steps })).passes();
    assert.ok(run.metrics.firstVisibleMs >= run.metrics["stages.shownAtMs"] - 1);
  };
const IN_WORKER = `const paint = (element) => { const offscreen = element.transferControlToOffscreen();
  spawn("onmessage = ({ data }) => draw(0, open(data))").postMessage(offscreen, [offscreen]); }`;

export default {
  "a tile that a worker gets 2 s late": waitsFor(async (t) => {
    const { url } = await t.serve((_request, response) => setTimeout(() => response.end("tile"), 2000));
    return fromWorker(`await (await fetch("${url}")).text()`);
  }),
  "a tile that a worker asks for 2 s late": waitsFor(
    fromWorker('await sleep(2000); await fetch(location.origin + "/draw.js")'),
  ),
  "a worker that computes for a second": waitsFor(
    fromWorker("for (const end = Date.now() + 1000; Date.now() < end; );"),
  ),
  "a chain of timers": waitsFor("await sleep(300); await sleep(400); await sleep(500)"),

  async "a first draw on a long timer"(t) {
    assert.ok((await t.measure("await sleep(4000); draw()")).passes().metrics.firstVisibleMs >= 4000);
  },

  async "long timers and polls do not keep a quick page from settling"(t) {
    const script = `draw(); setTimeout(() => { window.late = true }, 20000); setInterval(() => {}, 50); setInterval(() => {}, 1000);
      for (;;) await sleep(30)`;
    (await t.measure(script, { steps: [{ expect: "window.late === undefined" }] })).passes();
  },

  async "a page that animates for ever is reported as such"(t) {
    const run = await t.measure("for (let i = 0; ; i++) { draw((i % 9) / 10); draw(); await frame(); }", {
      measurementRuns: 2,
    });
    run.passes(/animates for ever/);
    for (const { state, metrics } of run.scenario.samples) {
      assert.ok(state.animated && metrics.frameRateFps > 0 && metrics.frameTimeP50Ms <= metrics.frameTimeP95Ms);
      assert.equal(metrics.settledMs, undefined);
      assert.equal(metrics.drawCallsPerFrame, 2);
    }
  },

  async "an animation that ends is waited for"(t) {
    const { metrics, sample } = (await t.measure("for (let i = 0; i < 20; i++) { await frame(); draw(); }")).passes();
    assert.equal(metrics.frames, 20);
    assert.equal(sample.state.animated, undefined);
  },

  async "a page that should animate and stops fails"(t) {
    (await t.measure("draw()", { animated: true, ready: "true" })).failsWith(/stopped drawing/);
  },

  async "streams, websockets and named polls stay open"(t) {
    const feed = await t.serve((request, response) => {
      if (request.url.startsWith("/poll")) return;
      response.writeHead(200, { "content-type": "text/event-stream" }).write("data: 1\n\n");
    });
    new WebSocketServer({ server: feed.server });
    const script = `draw(); new EventSource("${feed.url}/events"); fetch("${feed.url}/stream"); fetch("${feed.url}/poll?n=1");
      window.socket = new WebSocket("${feed.url.replace("http", "ws")}")`;
    const run = await t.measure(script, {
      backgroundRequests: ["/poll"],
      steps: [{ wait: "socket.readyState === 1" }],
    });
    assert.equal(run.passes().metrics.requests, 4);
  },

  async "a worker that sleeps on shared memory is not stuck"(t) {
    const script = 'draw(); spawn("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)")';
    (await t.measure(script, { corpus: { server: { crossOriginIsolated: true } } })).passes();
  },

  async "a page with no canvas"(t) {
    const script = 'await sleep(300); window.changedAt = performance.now(); document.body.append("and more")';
    const steps = [{ report: "changedAt", name: "changedAtMs" }];
    const { metrics } = (await t.measure(script, { body: "<p>Some text</p>", canvas: false, steps })).passes();
    assert.ok(metrics.firstVisibleMs > 0 && metrics.settledMs >= metrics["stages.changedAtMs"] - 1);
    assert.equal(metrics.frames, 0);
  },

  async "`ready` may be a promise or a selector, and survives a redirect"(t) {
    t.write({ "old.html": '<script>location.replace("index.html")</script>' });
    const script =
      'draw(); await sleep(200); document.body.insertAdjacentHTML("beforeend", "<p>12 parcels</p>"); window.done = true';
    const steps = [{ expect: "window.done" }];
    (await t.measure(script, { page: "old.html", ready: { selector: "p", text: "12 parcels" }, steps })).passes();
    (
      await t.measure(script, { ready: "new Promise((resolve) => setTimeout(() => resolve(window.done), 30))", steps })
    ).passes();
    const run = await t.measure(script, { ready: { selector: "p", text: "2 parcels" }, timeoutMs: 3000 });
    run.failsWith(/its text is "12 parcels"/);
  },

  "a feature-detection canvas does not count": unseenUntil(
    "",
    'draw(0, open(document.createElement("canvas"))); draw(0, open(new OffscreenCanvas(300, 150)))',
  ),
  "a canvas with display: none does not count": unseenUntil('<canvas style="display: none"></canvas>', "draw()"),
  "a canvas off the screen does not count": unseenUntil(
    '<canvas style="position: fixed; left: -999px"></canvas>',
    "draw()",
  ),
  "a transparent canvas counts from when it is shown": unseenUntil(
    '<canvas style="opacity: 0"></canvas>',
    "draw()",
    "canvas.style.opacity = 1",
  ),
  "a detached canvas counts from when it is added": unseenUntil(
    "",
    'const made = document.createElement("canvas"); draw(0, open(made))',
    "document.body.prepend(made)",
  ),
  "a worker's hidden canvas does not count": unseenUntil(
    '<canvas style="display: none"></canvas>',
    `${IN_WORKER}; paint(canvas)`,
    'paint(document.querySelector("#late"))',
  ),
  "a worker's scratch canvas does not count": unseenUntil(
    "",
    `${IN_WORKER}; spawn("draw(0, open(new OffscreenCanvas(300, 150)))")`,
    "paint(canvas)",
  ),

  async "each canvas has its own first frame"(t) {
    const script = 'draw(); await sleep(300); document.querySelector("#over").getContext("2d").fillRect(9, 9, 9, 9)';
    const run = await t.measure(script, {
      body: '<canvas id="base"></canvas><canvas id="over" style="position: fixed; left: 0"></canvas>',
    });
    const [base, over] = run.passes().sample.state.canvases;
    assert.deepEqual([base.label, base.kind, over.label, over.kind], ["canvas#base", "webgl2", "canvas#over", "2d"]);
    assert.ok(base.firstFrameMs === run.metrics.firstVisibleMs && over.firstFrameMs === run.metrics.settledMs);
  },
};
