// report.html in the real browser. framegate drives it, so any console error or failed request fails a test.
import { cpSync } from "node:fs";
import { assertValid } from "../../support/outcome.mjs";

const MARKUP = `</script><img id="injected" src="x.png"><b>bold</b><!--`;
const PASSING_COMMAND = ["true"];

/** A grey canvas with two squares of one colour: 40 pixels wide at 20,30 and 10 wide at 300,200. */
const squares = (
  colour,
  script = "",
) => `<!doctype html><body style="margin: 0"><canvas width="400" height="300"></canvas>
<script>
  const context = document.querySelector("canvas").getContext("2d");
  context.fillStyle = "#808080"; context.fillRect(0, 0, 400, 300);
  context.fillStyle = "${colour}"; context.fillRect(20, 30, 40, 40); context.fillRect(300, 200, 10, 10);
  ${script}
</script>`;

const first = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
const all = (selector) => `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
const texts = (selector, equals) => ({ expect: `${all(selector)}.map((each) => each.textContent)`, equals });
const count = (selector, equals) => ({ expect: `${all(selector)}.length`, equals });
const contains = (selector, text) => ({ expect: `${first(selector)}.textContent.includes(${JSON.stringify(text)})` });
const keys = (...names) => names.map((key) => ({ key }));
const focused = (equals) => ({ expect: "document.activeElement.textContent", equals });

/** Opens every fold, and those within them. */
const OPEN_ALL = {
  wait: `${all("details:not([open])")}.map((each) => (each.open = true)).length === 0 &&
    ${all("details")}.every((each) => each.children.length > 1)`,
};

/** Copies an artifact's report.html alone to another folder, and takes these steps on it. */
async function view(t, artifact, steps, more = {}) {
  cpSync(t.path(`${artifact}/report.html`), t.path("alone/report.html"));
  const scenario = { id: "view", page: "report.html", canvas: false, ready: first("footer"), steps, ...more };
  const defaults = { warmupRuns: 0, measurementRuns: 1, viewport: [1000, 700], quietMs: 20 };
  t.write({ "view.json": { schemaVersion: 2, id: "view", root: "alone", defaults, scenarios: [scenario] } });
  (await t.run(["run", "view.json", "--output", "viewed"])).passes();
}

/** Leaves in "new" a run whose snapshot changed colour, after a scenario that passes. */
async function regress(t, ...options) {
  t.write({ "index.html": squares("#2060c0") });
  t.corpus([
    { id: "fine", command: PASSING_COMMAND },
    { id: "squares", steps: [{ snapshot: "both" }] },
  ]);
  await t.run(["run", "--output", "old"]);
  (await t.run(["approve", "old"])).passes();
  t.write({ "index.html": squares("#2060c8") });
  // However loaded the machine is, the time of "fine" must pass.
  const scenarios = { fine: { durationMs: { failure: 1e6 } }, squares: { frames: { failure: 100 } } };
  const relativeRegression = { durationMs: { failurePercent: 1e6 } };
  t.write({ "budgets.json": { schemaVersion: 2, scenarios, relativeRegression } });
  (await t.run(["run", "--output", "new", "--budgets", "budgets.json", ...options])).exits(1);
}

/** Swaps the report within an artifact's report.html for another valid one. */
function rewrite(t, artifact, edit) {
  const html = t.read(`${artifact}/report.html`).replace(/(?<=id="report">).*?(?=<\/script>)/s, (json) => {
    const report = edit(JSON.parse(json));
    assertValid("report", report);
    return JSON.stringify(report).replaceAll("<", "\\u003c");
  });
  t.write({ [`${artifact}/report.html`]: html });
}

export default {
  async "the verdict comes first, its reasons lead to their evidence, and the file needs no other"(t) {
    await regress(t, "--baseline", "old", "--trace");
    await view(t, "new", [
      { expect: "document.body.innerText.trim().split('\\n')[0]", equals: "Failure" },
      texts(".scenario > summary b", ["squares", "fine"]),
      texts(".verdict .command code", ["framegate repro ARTIFACT squares", "framegate approve ARTIFACT"]),
      ...keys("Tab", "Tab"),
      { expect: `document.activeElement.textContent.startsWith('snapshot "both" differs from the approved image')` },
      { key: "Enter", until: "document.activeElement.dataset.evidence === 'snapshot:snapshots.both'" },
      texts(":focus figcaption", ["Approved", "New", "Difference"]),
      count(":focus .region", 2),
      OPEN_ALL,
      { wait: "[...document.images].every((image) => image.naturalWidth > 0 && image.src.startsWith('data:'))" },
      count(".absent", 0),
      contains("[data-evidence=findings]", "/index.html changed"),
      count("[data-evidence='metric:firstVisibleMs'] .dot", 2),
      contains(".timeline", "/index.html"),
      { expect: `${all(".film img")}.length > 0` },
      count("a[href^='traces/']", 2),
      contains(".methodology", "crossSdkComparable: false"),
    ]);
  },

  async "slider, blink and zoom work by keyboard"(t) {
    await regress(t);
    const oldShows = `getComputedStyle(${first(".layer")}).visibility === "visible"`;
    await view(t, "new", [
      ...keys("Tab", "Tab"),
      { key: "Enter", until: "document.activeElement.dataset.evidence" },
      ...keys("Tab", "Tab"),
      focused("Slider"),
      ...keys("Enter", "Tab", "Tab", "Tab", "Tab", "ArrowRight", "ArrowRight"),
      { expect: `getComputedStyle(${first(".layer")}).clipPath`, equals: "inset(0px 48% 0px 0px)" },

      ...keys("Shift+Tab", "Shift+Tab", "Shift+Tab"),
      focused("Blink"),
      { key: "Enter" },
      { wait: oldShows },
      { wait: `!(${oldShows})` },
      ...keys("Tab", "Tab", "Tab", "Enter"),
      focused("Play"),
      { evaluate: `window.oldShowed = ${oldShows}` },
      ...keys("Tab", "Enter"),
      { expect: `oldShowed !== (${oldShows})` },

      ...keys("Shift+Tab", "Shift+Tab", "Shift+Tab"),
      focused("Zoom"),
      { key: "Enter", until: first(".loupes") },
      texts(".loupes output", ["#2060c0", "#2060c8", "40, 50 · differs by 8 levels · 12×"]),
      ...keys("Tab", "Tab", "n"),
      texts(".place", ["305, 205 · differs by 8 levels · 12×"]),
      ...keys("Shift+ArrowLeft", "ArrowDown", "+"),
      texts(".loupes output", ["#808080", "#808080", "295, 206 · the same · 24×"]),
    ]);
  },

  async "HTML in a page's text stays text"(t) {
    const text = JSON.stringify(MARKUP).replaceAll("<", "\\x3c");
    t.write({ "index.html": squares("red", `alert(${text}); console.error(${text});`) });
    t.corpus({});
    (await t.run(["run", "--output", "new"])).exits(1);
    await view(t, "new", [
      OPEN_ALL,
      contains(".verdict .reasons", MARKUP),
      contains("[data-evidence=errors]", MARKUP),
      contains("[data-evidence=dialogs]", MARKUP),
      count("#injected", 0),
    ]);
  },

  async "a sparse report renders, and its odd paths and ids become no request, link or command"(t) {
    t.corpus({ command: PASSING_COMMAND });
    (await t.run(["run", "--output", "new"])).passes();
    const bare = { sha256: "", invariants: { passed: true }, samples: [] };
    const id = "two words";
    const odd = {
      ...bare,
      id,
      samples: [{ passed: true, state: { canvases: [{}], expectations: [{ of: "x" }] }, steps: [{ name: "load" }] }],
      baseline: { invariants: { passed: true }, samples: [] },
      pixelChecks: [
        { against: "approved", outcome: "foreign", expected: "../a.png", actual: `images/${"0".repeat(20)}.png` },
      ],
      timeline: { requests: [{ url: "/never" }] },
      trace: { events: "../trace.json", filmstrip: [{ path: "/b.jpg" }] },
    };
    rewrite(t, "new", () => ({
      schemaVersion: 2,
      corpus: { id: "c", sha256: "" },
      environment: {},
      evaluation: {
        level: "not-compared",
        items: [{ scenarioId: id, gate: "g", level: "not-compared", message: "m" }],
      },
      scenarios: [{ ...bare, id: "bare" }, odd],
    }));
    const steps = [
      texts("h1", ["Not compared"]),
      texts(".scenario > summary .badge", ["not compared", "n/a"]),
      OPEN_ALL,
      { wait: "document.images.length === 0" },
      count(".abreast .absent", 2),
      { click: { selector: "button", text: "Zoom" }, until: first(".loupes") },
      count("a:not([href^='#']), [data-level=pass]", 0),
      texts(".verdict .command code", ["framegate repro ARTIFACT SCENARIO", "framegate approve ARTIFACT"]),
    ];
    await view(t, "new", steps, { allowErrors: ["*00000000000000000000.png*"] });
  },

  async "under --strict a warning shows as a failure, with its samples past the bound"(t) {
    t.corpus([
      { command: PASSING_COMMAND, measurementRuns: 2 },
      { id: "other", command: PASSING_COMMAND },
    ]);
    t.write({ "budgets.json": { schemaVersion: 2, scenarios: { s: { durationMs: { warning: 0.001 } } } } });
    (await t.run(["run", "--strict", "--only", "s", "--budgets", "budgets.json", "--output", "new"])).exits(1);
    await view(t, "new", [
      texts("h1", ["Failure"]),
      texts(".scenario > summary .badge, .metrics .badge", ["failure", "failure"]),
      contains(".verdict .reasons", "fails under --strict"),
      {
        expect: `${all(".strip .dot")}.map((dot) => dot.cx.baseVal.value > ${first(".bound line")}.x1.baseVal.value)`,
        equals: [true, true],
      },
      OPEN_ALL,
      contains(".run", "1 scenario left out, and not measuredother"),
    ]);
  },

  async "200 scenarios are listed, filtered, and built only when opened"(t) {
    t.corpus(Array.from({ length: 200 }, (_, index) => ({ id: `case-${index}`, command: PASSING_COMMAND })));
    (await t.run(["run", "--output", "new"])).passes();
    await view(t, "new", [
      texts("h1", ["Pass"]),
      count(".scenario", 200),
      count(".metrics", 0),
      { type: "case-199", into: "[type=search]" },
      texts(".scenario:not([hidden]) b", ["case-199"]),
      { key: "Tab" },
      { key: "Enter", until: first(".metrics") },
      count(".metrics", 1),
      { evaluate: "location.hash = 'scenario=case-7&show=metric:durationMs'" },
      { wait: "document.activeElement.dataset.evidence === 'metric:durationMs'" },
      count(".scenario:not([hidden])", 200),
    ]);
  },
};
