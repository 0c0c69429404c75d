// Every kind of step, and the conditions that a page can be loaded under.
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

const BODY = `<canvas width="400" height="200" style="display: block"></canvas><input id="find"><button>Other</button><button>Go</button>`;
const RECORDER = `draw(); window.events = [];
  const note = (type, describe) => addEventListener(type, (event) => event.isTrusted && events.push(describe(event)));`;

export default {
  async "input events are trusted and arrive as described"(t) {
    const script = `${RECORDER}
      note("mouseover", ({ target }) => "over " + (target.textContent || target.localName));
      note("click", ({ clientX, clientY, target }) => target === canvas ? ["click", clientX, clientY] : "click " + target.localName);
      note("dblclick", () => "double"); note("contextmenu", () => "menu");
      note("keydown", ({ key, code, ctrlKey }) => (ctrlKey || key.length > 1) && [key, code, ctrlKey])`;
    const steps = [
      { wait: 100 },
      { expect: "[events, document.querySelector('canvas').matches(':hover')]", equals: [[], false] },
      { click: [10, 20] },
      { click: { selector: "canvas", at: [5, 6] }, clicks: 2 },
      { click: "canvas", button: "right" },
      { hover: { selector: "button", text: "Go" } },
      { type: "Åb 1", into: "#find" },
      { expect: { selector: "#find" }, equals: "Åb 1" },
      { key: "Control+a" },
      { key: "Backspace" },
      { expect: "document.querySelector('#find').value", equals: "" },
      {
        expect: "events.filter(Boolean)",
        equals: [
          "over canvas",
          ["click", 10, 20],
          ["click", 5, 6],
          ["click", 5, 6],
          "double",
          "menu",
          "over Go",
          "over input",
          "click input",
          ["a", "KeyA", true],
          ["Backspace", "Backspace", false],
        ],
      },
    ];
    (await t.measure(script, { body: BODY, quietMs: 20, ready: "window.events", steps })).passes();
  },

  async "steps are timed and counted by name"(t) {
    const script = `draw(); window.clicks = 0;
      onclick = async () => { await sleep(150 * (clicks + 1)); for (let i = 0; i <= clicks; i++) draw(); clicks++; }`;
    const steps = [
      { click: [9, 9], until: "clicks === 1" },
      { click: [9, 9], until: "clicks === 2", name: "second" },
      { click: [9, 9], until: "clicks === 3" },
      { click: [9, 9], name: "untilQuiet" },
    ];
    const { metrics, sample } = (await t.measure(script, { steps })).passes();
    const names = [
      "interactionLatencyMs",
      "steps.second.latencyMs",
      "steps.click3.latencyMs",
      "steps.untilQuiet.latencyMs",
    ];
    for (const [index, name] of names.entries()) assert.ok(metrics[name] >= 150 * (index + 1), name);
    assert.equal(metrics["steps.second.drawCalls"], 2);
    assert.deepEqual(
      sample.steps.map(({ name, counts }) => [name, counts.drawCalls]),
      [
        ["load", 1],
        ["click1", 1],
        ["second", 2],
        ["click3", 3],
        ["untilQuiet", 4],
      ],
    );
  },

  async "a change of the DOM alone, and a promise, end a timed step"(t) {
    const script =
      'draw(); onclick = async () => { await sleep(100); document.body.insertAdjacentHTML("afterbegin", "<p>Parcel 7</p>"); }';
    const steps = [
      { click: [9, 99], until: { selector: "p", text: "Parcel 7" } },
      {
        key: "x",
        name: "key",
        until: "new Promise((resolve) => addEventListener('keydown', () => setTimeout(resolve, 100, true)))",
      },
    ];
    const { metrics } = (await t.measure(script, { steps })).passes();
    assert.ok(metrics.interactionLatencyMs >= 100 && metrics["steps.key.latencyMs"] >= 100);
  },

  async "drag and wheel give frame times"(t) {
    const script = `draw(); Object.assign(window, { path: [], turned: 0 });
      onpointermove = ({ buttons, clientX }) => { if (buttons) { path.push(clientX); requestAnimationFrame(() => draw(clientX / 400)); } };
      addEventListener("wheel", (event) => { event.preventDefault(); turned += event.deltaY; requestAnimationFrame(() => draw()); }, { passive: false })`;
    const steps = [
      { drag: [100, 100], to: [180, 100], moves: 8, name: "pan" },
      { wheel: [50, 50], deltaY: -600, moves: 6, name: "zoom" },
      { expect: "[path, turned]", equals: [[110, 120, 130, 140, 150, 160, 170, 180], -600] },
    ];
    const { metrics } = (await t.measure(script, { steps })).passes();
    for (const name of ["pan", "zoom"])
      assert.ok(metrics[`steps.${name}.frameTimeP95Ms`] >= metrics[`steps.${name}.frameTimeP50Ms`], name);
  },

  async "frames that follow each other with no task between are each counted"(t) {
    const script = `const gl = draw(0, open(canvas, { work: 3000 })); let wanted = false;
      onpointermove = ({ buttons }) => { if (!buttons || wanted) return; wanted = true; requestAnimationFrame(() => { wanted = false; draw(0, gl); }); }`;
    const { metrics } = (
      await t.measure(script, { steps: [{ drag: [100, 100], to: [180, 100], moves: 5, name: "pan" }] })
    ).passes();
    assert.deepEqual([metrics["steps.pan.drawCalls"], metrics["steps.pan.frames"]], [5, 5]);
  },

  async "evaluate, wait, resize, reload and report"(t) {
    const script = "draw(); sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1; onresize = () => draw(0.5)";
    const steps = [
      { evaluate: "const n = 6; setTimeout(() => { window.answer = n * 7 }, 50)" },
      { wait: "window.answer" },
      { wait: 10 },
      { report: "answer", name: "tilesPerSecond" },
      { report: "answer / 100", name: "hitRate", unit: "share", direction: "higher-is-better" },
      { resize: [500, 320], name: "grow" },
      { reload: true, name: "again" },
      { expect: "[sessionStorage.loads, innerWidth]", equals: ["2", 500] },
    ];
    const { summary, samples } = (await t.measure(script, { steps })).passes().scenario;
    const described = (name) => ["median", "unit", "direction", "kind"].map((key) => summary[name][key]);
    assert.deepEqual(described("stages.tilesPerSecond"), [42, "/s", "higher-is-better", "time"]);
    assert.deepEqual(described("stages.hitRate"), [0.42, "share", "higher-is-better", "count"]);
    assert.ok(summary["steps.again.latencyMs"].median > 0 && summary["steps.grow.latencyMs"].median > 0);
    assert.equal(summary.drawCalls.median, 3);
    assert.equal(samples[0].evidence.screenshot.width, 500);
  },

  async "steps that cannot be done fail with the reason"(t) {
    const cases = [
      [{ click: [9, 9], until: "true" }, /`true`, was true before the input/],
      [{ click: [9, 9], until: "window.never" }, /timed out .* `window.never`: it is undefined/],
      [{ expect: "() => window.absent === 3" }, /to be truthy, but saw false/],
      [{ evaluate: "async () => { throw new Error('ran') }" }, /the script threw Error: ran/],
      [{ click: "#absent" }, /`#absent`: no element matches/],
      [{ click: [900, 9] }, /outside the viewport/],
      [{ evaluate: "throw new Error('no map')" }, /the script threw Error: no map/],
      [{ expect: "absent.id" }, /ReferenceError: absent is not defined/],
      [{ expect: "undefined", equals: null }, /to equal null, but saw undefined/],
      [{ report: "0 / 0", name: "rate" }, /should be a number, but is NaN/],
    ];
    t.write({ "index.html": pageWith("draw()") });
    t.corpus(cases.map(([step], index) => ({ id: `s${index}`, ready: "true", timeoutMs: 3000, steps: [step] })));
    (await t.run(["run"])).failsWith(...cases.map(([, pattern]) => pattern));
  },

  async "each sample has a fresh context and a cold cache, unless it is to be warm"(t) {
    const script = "draw(); window.visits = localStorage.visits = Number(localStorage.visits ?? 0) + 1";
    const cold = await t.measure(script, { measurementRuns: 2, steps: [{ expect: "visits", equals: 1 }] });
    const warm = await t.measure(script, { cache: "warm", steps: [{ expect: "visits", equals: 2 }] });
    cold.passes();
    assert.ok(warm.passes().metrics.transferBytes < 1000 && warm.metrics.drawCalls === 1);
  },

  async "the time zone and the locale are fixed, in workers too"(t) {
    const where = "[new Date(0).getHours(), (1234.5).toLocaleString(), navigator.language]";
    const script = `draw(); spawn("postMessage(${where})").onmessage = ({ data }) => { window.inWorker = data; }`;
    const check = (equals) => [{ expect: where, equals }, { wait: "window.inWorker" }, { expect: "inWorker", equals }];
    const env = { TZ: "Asia/Tokyo", LANG: "fr_FR.UTF-8", LANGUAGE: "fr" };
    (await t.measure(script, { steps: check([0, "1,234.5", "en-US"]) }, { env })).passes();
    (
      await t.measure(script, { timezone: "Europe/Berlin", locale: "de-DE", steps: check([1, "1.234,5", "de-DE"]) })
    ).passes();
    (await t.measure(script, { timezone: "Mars/Olympus" })).exits(2, /timezone/);
  },

  async "the network can be throttled, for workers too"(t) {
    const timed =
      'const start = performance.now(); await (await fetch(location.origin + "/draw.js?" + Math.random())).text();';
    const script = `draw(); ${timed} window.took = [performance.now() - start];
      spawn('${timed} postMessage(performance.now() - start)').onmessage = ({ data }) => took.push(data)`;
    const steps = [{ wait: "window.took?.length === 2" }, { expect: "took.every((ms) => ms >= 290)" }];
    (await t.measure(script, { network: { latencyMs: 300 }, steps })).passes();
  },
};
