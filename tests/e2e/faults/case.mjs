// Offline, a fixed clock, context loss, no WebGL, leaks, invariants and tags.
import assert from "node:assert/strict";

const RECOVERING = (shade) => `draw(); canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => { draw(${shade}, open()); window.recovered = true; })`;
const LOSE_AND_RESTORE = [
  { remember: "before" },
  { loseContext: true },
  { restoreContext: true, name: "recovery", until: "window.recovered" },
  { samePixelsAs: "before" },
];

const cycling = (t, cycle) =>
  t.measure(`const gl = draw(); const kept = []; window.cycle = () => { ${cycle} }`, {
    quietMs: 20,
    steps: [{ repeat: 6, name: "mount", steps: [{ evaluate: "cycle()" }] }],
  });
const leaks = (cycle, pattern) => async (t) => (await cycling(t, cycle)).failsWith(pattern);
const TEXTURE =
  "const texture = gl.createTexture(); gl.bindTexture(gl.TEXTURE_2D, texture); gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 100, 100);";

export default {
  async "the page and its workers go offline and come back"(t) {
    const attempt = 'fetch(location.origin + "/draw.js", { cache: "no-store" }).then(() => true, () => false)';
    const script = `draw(); const worker = spawn('onmessage = async () => postMessage(await ${attempt})');
      window.reach = async () => [navigator.onLine, await ${attempt}, await new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); worker.postMessage(0); })]`;
    const steps = [true, false].flatMap((offline) => [
      { offline },
      { expect: "reach()", equals: Array(3).fill(!offline) },
    ]);
    assert.match(
      (await t.measure(script, { steps })).passes().sample.errors.allowed[0].message,
      /ERR_INTERNET_DISCONNECTED/,
    );
  },

  async "the clock can be fixed"(t) {
    const steps = [
      { wait: 20 },
      {
        expect: "[new Date().toISOString(), Date.now(), new Date(0).getTime()]",
        equals: ["2031-05-06T07:08:09.000Z", 1935817689000, 0],
      },
    ];
    (await t.measure("draw()", { clock: "2031-05-06T07:08:09Z", steps })).passes();
    (await t.measure("draw()", { clock: "06/05/2031" })).exits(2, /clock: expected a moment in UTC/);
  },

  async "a context is lost and restored, and must come back with the same pixels"(t) {
    assert.ok(
      (await t.measure(RECOVERING(0), { steps: LOSE_AND_RESTORE })).passes().metrics["steps.recovery.latencyMs"] > 0,
    );
    (await t.measure(RECOVERING(0.5), { steps: LOSE_AND_RESTORE })).failsWith(
      /does not look as it did at "before": [\d,]+ pixels/,
    );
    (await t.measure("draw()", { steps: LOSE_AND_RESTORE, timeoutMs: 3000 })).exits(1, /step 3 \(restoreContext\)/);
  },

  async "WebGL can be made unavailable"(t) {
    const script = 'if (!canvas.getContext("webgl2")) document.body.insertAdjacentHTML("afterbegin", "<p>No map</p>")';
    (
      await t.measure(script, { webgl: false, canvas: false, steps: [{ expect: { selector: "p", text: "No map" } }] })
    ).passes();
  },

  async "cycles that clean up after themselves pass"(t) {
    const run = await cycling(
      t,
      `${TEXTURE} gl.deleteTexture(texture); open(document.createElement("canvas")); new Float64Array(1e6); console.log(new Array(1e5).fill(1)); return new Array(1e5).fill(2)`,
    );
    assert.deepEqual(
      ["node", "listener", "context", "texture"].map((name) => run.passes().metrics[`steps.mount.${name}Growth`]),
      [0, 0, 0, 0],
    );
  },
  "a leak of heap is named": leaks("kept.push(new Float64Array(1e5))", /6 cycles leaked 4.\d+ MB of heap$/),
  "a leak of nodes and listeners is named": leaks(
    'kept.push(document.createElement("p")); addEventListener("resize", () => {})',
    /leaked 6 DOM nodes, 6 event listeners$/,
  ),
  "a leak of textures is named": leaks(
    `${TEXTURE} kept.push(texture)`,
    /leaked 6 GL textures, 240.0 kB in GL buffers and textures \(\/index\.html:3:\d+\)$/,
  ),
  "a leak of contexts and buffers is named": leaks(
    "kept.push(open(new OffscreenCanvas(4, 4)))",
    /6 GL contexts, 6 GL buffers/,
  ),
  "a leak of workers is named": leaks('kept.push(spawn("onmessage = () => {}"))', /6 workers/),

  async "invariants are recorded, and a false one fails"(t) {
    const steps = [{ invariants: "({ ordered: !window.gap, retry: { count: 1 } })" }, { memory: "end" }];
    const run = (await t.measure("draw(); window.big = new Uint8Array(2e7)", { steps })).passes();
    assert.deepEqual(run.scenario.invariants, { passed: true, values: { ordered: true, retry: { count: 1 } } });
    assert.ok(run.metrics["steps.end.heapBytes"] > 2e7);
    assert.equal(run.scenario.exactPasses[0].metrics["steps.end.heapBytes"], undefined);
    (await t.measure("draw(); window.gap = true", { steps })).failsWith(/the invariant ordered is false/);
    (await t.measure("draw()", { steps: [{ invariants: "({})" }] })).failsWith(/at least one value/);
  },

  async "tags select scenarios, and opt-in ones run only when selected"(t) {
    t.corpus([
      { id: "a", command: ["true"] },
      { id: "b", command: ["true"], tags: ["scale"], optIn: true },
    ]);
    const ran = async (...args) =>
      (await t.run(["run", ...args]))
        .passes()
        .report.scenarios.map(({ id }) => id)
        .join();
    assert.deepEqual([await ran(), await ran("--tag", "scale"), await ran("--only", "*")], ["a", "b", "a,b"]);
    (await t.run(["run", "--tag", "sacle"])).exits(2, /selects no scenario/);
  },
};
