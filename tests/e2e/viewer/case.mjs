// report.html in Chromium and Firefox, at desktop and phone width.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { assertValid } from "../../support/outcome.mjs";
import { DESKTOP, inEachBrowser, PHONE } from "./browsers.mjs";

// The page is the same from either build of the binary.
export const plainOnly = true;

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

/** Takes the steps on a copy of an artifact's report.html, alone in another folder. */
function view(t, artifact, steps) {
  cpSync(t.path(`${artifact}/report.html`), t.path("alone/report.html"));
  return inEachBrowser(t.path("alone/report.html"), steps);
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
  // However loaded the machine is, no time may fail.
  const scenarios = { fine: { durationMs: { failure: 1e6 } }, squares: { frames: { failure: 100 } } };
  const anyChange = { failurePercent: 1e6 };
  const relativeRegression = { durationMs: anyChange, firstVisibleMs: anyChange, settledMs: anyChange };
  t.write({ "budgets.json": { schemaVersion: 2, scenarios, relativeRegression } });
  (await t.run(["run", "--output", "new", "--budgets", "budgets.json", ...options])).exits(1);
}

/** Runs a command of the page in a shell, and gives what it printed. */
function paste(t, command) {
  const env = { ...process.env, PATH: `${dirname(t.binary)}:${process.env.PATH}`, TMPDIR: t.temporary };
  return execFileSync("sh", ["-c", command], { cwd: t.folder, env, encoding: "utf8", stdio: "pipe" });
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
    await view(t, "new", async (reader) => {
      await reader.shows(".verdict :is(h1, .tally)", ["Failure", "1 scenario failed · 1 passed"]);
      await reader.shows(".scenario > summary b", ["squares", "fine"]);
      await reader.matches(".verdict .lead", /possibly \/index\.html/);
      for (const viewport of [DESKTOP, PHONE]) {
        await reader.open("", viewport);
        await reader.click(".verdict .reasons a", 'snapshot "both" differs from the approved image');
        await reader.untilFocused("snapshot:snapshots.both");
        await reader.sees(":focus h3");
        await reader.click(".verdict h2 a", "squares");
        await reader.untilAt("#scenario=squares");
        await reader.sees(".scenario .lead");
      }
      await reader.shows("[data-evidence^=snapshot] figcaption", ["Approved", "New", "Difference"]);
      await reader.has("[data-evidence^=snapshot] .region", 2);
      await reader.openAll();
      await reader.until(() => [...document.images].every((each) => each.naturalWidth && each.src.startsWith("data:")));
      await reader.has(".absent", 0);
      await reader.has("[data-evidence='metric:firstVisibleMs'] .dot", 2);
      await reader.matches(".timeline", /\/index\.html/);
      await reader.matches(".film", /100%/);
      await reader.has("a[href^='traces/']", 2);
      await reader.matches(".methodology", /crossSdkComparable: false/);
    });
  },

  async "the copied commands run, and accept a final screenshot that changed in ab"(t) {
    const output = "it's $here";
    t.write({ "old/index.html": squares("red"), "new/index.html": squares("blue") });
    t.corpus([{ id: "-első" }, { id: "second" }], { root: "new" });
    const ab = () => t.run(["ab", "old", "new", "--quick", "--output", output]);
    assert.equal((await ab()).exits(1).messages().length, 2);
    let commands;
    await inEachBrowser(t.path(`${output}/report.html`), async (reader) => {
      const texts = await reader.texts(".trouble .command code");
      assert.deepEqual(texts, commands ?? texts);
      commands = texts;
    });
    const [approveFirst, reproFirst, approveSecond] = commands;
    assert.match(paste(t, approveFirst), /^approved snapshots\/-első\/final\+screenshot@chrome\S+\.png\n$/);
    assert.match(paste(t, `${reproFirst} || true`), /This fault of -első did not come back/);
    assert.deepEqual(readdirSync(t.path("snapshots")), ["-első"]);
    paste(t, approveSecond);
    (await ab()).passes(/changed as its approved image says/);
  },

  async "counts of the exact pass are bars in a table of their own, and the causes lead"(t) {
    const work = (turns) =>
      squares("red", `function busy() { for (let i = 0; i < ${turns}; i++) window.n = i; } busy()`);
    t.write({ "index.html": work(1000) });
    t.corpus({ measurementRuns: 2 });
    await t.run(["run", "--output", "old"]);
    t.write({ "index.html": work(400_000) });
    (await t.run(["run", "--baseline", "old", "--output", "new"])).exits(1, /scriptWork went from/);
    rewrite(t, "new", (report) => {
      const [scenario] = report.scenarios;
      scenario.causes = [MARKUP, "two", "three", "four", "five", "six"];
      const [pass] = scenario.exactPasses;
      Object.assign(pass.evidence, { flickerStep: "pan", flicker: Array(3).fill(pass.evidence.screenshot.path) });
      // As if the old build had no exact count of this.
      delete scenario.baseline.summary.requests.source;
      return report;
    });
    await view(t, "new", async (reader) => {
      await reader.matches(".verdict .lead li", /^<\/script>.*\ntwo\nthree\nfour\n\d+ more on what changed$/);
      await reader.click(".verdict .lead a");
      await reader.untilFocused("findings");
      await reader.matches(":focus", /fivesix.*\/index\.html changed/);
      await reader.openAll();
      await reader.has("[data-evidence=exact] [data-evidence='metric:scriptWork'] .bar.new", 2);
      await reader.has("[data-evidence=exact] .dot, [data-evidence=metrics] .bar, #injected", 0);
      await reader.has("[data-evidence=metrics] [data-evidence$=':scriptWork']", 0);
      await reader.has("[data-evidence=exact] [data-evidence$=':requests'] .bar.old", 0);
      await reader.has("[data-evidence=metrics] [data-evidence$=':requests'] .dot", 4);
      await reader.matches("[data-evidence='metric:scriptWork'] th", /change: warns past 10%, fails past 50%/);
      await reader.matches(".functions tbody tr:first-child", /^busy.*index\.html.*1,001400,001$/);
      await reader.shows(".flicker figcaption", ["Before", "Something is missing", "After"]);
      await reader.has(".command[data-command=approve]", 0);
    });
  },

  async "a row's figures agree with each other, and name the bounds that they crossed"(t) {
    const script = `n=$(cat n); echo $((n + 1)) > n; echo "{\\"metrics\\": {\\"workMs\\": $(($(cat cost) + n * n * 4))}}"`;
    t.write({ "old/cost": "400", "new/cost": "1200", "old/n": "0", "new/n": "0" });
    const variability = { warningCoefficientOfVariation: 0.01 };
    const scenarios = { s: { workMs: { failure: 15_000 } } };
    t.write({ "b.json": { schemaVersion: 2, scenarios, variability, ab: { metrics: ["workMs"] } } });
    t.corpus({ command: ["sh", "-c", script] }, { budgets: "b.json" });
    const run = await t.run(["ab", "old", "new", "--samples", "6", "--output", "ab"]);
    run.exits(1, /from 426 ms to 1,226 ms \(\+187\.8%\); pair by pair \+184\.\d%/, /workMs is ±3\.2%, above/);
    await view(t, "ab", async (reader) => {
      const row = "[data-evidence='metric:workMs']";
      await reader.matches(`${row} .number`, /^426 ms\n1,226 ms\n\+187\.8%pair by pair \+184\.\d%/);
      await reader.shows(`${row} th small`, ["slowdown: fails past 5%", "variation, at ±3.2%: warns past ±1%"]);
      await reader.openAll();
      await reader.matches(".figures td:first-child", /^pair 1 · old\npair 1 · new\npair 2 · old\n/);
    });
  },

  async "slider, blink and zoom work by keyboard"(t) {
    await regress(t);
    await view(t, "new", async (reader) => {
      const layer = (property) => reader.page.$eval(".layer", (each, name) => getComputedStyle(each)[name], property);
      const untilOldIs = (wanted) =>
        reader.until((value) => getComputedStyle(document.querySelector(".layer")).visibility === value, wanted);
      const isOn = async (text) =>
        assert.equal(await reader.page.evaluate(() => document.activeElement.textContent), text);
      await reader.press("Tab", "Tab", "Enter");
      await reader.untilFocused("snapshot:snapshots.both");
      await reader.press("Tab", "Tab");
      await isOn("Slider");
      await reader.press("Enter", "Tab", "Tab", "Tab", "Tab", "ArrowRight", "ArrowRight");
      assert.equal(await layer("clipPath"), "inset(0px 48% 0px 0px)");

      await reader.press("Shift+Tab", "Shift+Tab", "Shift+Tab");
      await isOn("Blink");
      await reader.press("Enter");
      await untilOldIs("visible");
      await untilOldIs("hidden");
      await reader.press("Tab", "Tab", "Tab", "Enter");
      await isOn("Play");
      const before = await layer("visibility");
      await reader.press("Tab", "Enter");
      assert.notEqual(await layer("visibility"), before);

      await reader.press("Shift+Tab", "Shift+Tab", "Shift+Tab");
      await isOn("Zoom");
      await reader.press("Enter");
      await reader.page.waitForSelector(".loupes");
      await reader.shows(".loupes output", ["#2060c0", "#2060c8", "40, 50 · differs by 8 levels · 12×"]);
      await reader.press("Tab", "Tab", "n");
      await reader.shows(".place", ["305, 205 · differs by 8 levels · 12×"]);
      await reader.press("Shift+ArrowLeft", "ArrowDown", "+");
      await reader.shows(".loupes output", ["#808080", "#808080", "295, 206 · the same · 24×"]);
    });
  },

  async "a clicked pixel stays chosen, and on a phone the loupes follow a finger"(t) {
    await regress(t);
    await view(t, "new", async (reader) => {
      const { mouse, touchscreen } = reader.page;
      /** Opens the zoom, and gives a function from the image's pixels to the window's. */
      const zoom = async (viewport) => {
        await reader.open("#scenario=squares", viewport);
        await reader.click("button", "Zoom");
        await reader.page.waitForSelector(".loupes");
        const { left, top, width } = await reader.box(".zoom .stage");
        return (x, y) => [Math.round(left + (x * width) / 400), Math.round(top + (y * width) / 400)];
      };
      let at = await zoom(DESKTOP);
      await mouse.click(...at(305, 205));
      await mouse.move(...at(390, 20), { steps: 3 });
      await reader.click("[aria-label='Zoom in']");
      await reader.matches(".place", /^30\d, 20\d · differs by 8 levels · 24×$/);

      at = await zoom(PHONE);
      await touchscreen.touchStart(...at(305, 20));
      for (const y of [60, 120, 205]) await touchscreen.touchMove(...at(305, y));
      await touchscreen.touchEnd();
      await reader.until(() => /^30\d, 20\d · differs/.test(document.querySelector(".place").textContent));
      for (const part of [".zoom .stage", ".loupes canvas", ".place"]) await reader.sees(part);
    });
  },

  async "a broken page: its text stays text, its blank picture says so, and a phone shows all of it"(t) {
    const text = JSON.stringify(MARKUP).replaceAll("<", "\\x3c");
    const script = `alert(${text}); console.error(${text}); fetch("/absent")`;
    t.write({ "index.html": `<!doctype html><canvas></canvas><script>${script}</script>` });
    t.corpus({});
    (await t.run(["run", "--output", "new"])).exits(1);
    await view(t, "new", async (reader) => {
      await reader.open("", PHONE);
      await reader.openAll();
      for (const part of [".verdict .reasons", "[data-evidence=errors]", "[data-evidence=dialogs]"])
        assert.ok((await reader.texts(part))[0].includes(MARKUP), part);
      await reader.has("#injected", 0);
      await reader.matches("[data-evidence=errors]", /http-status · .*in the exact pass · in 1 of 1 timed sample/);
      await reader.matches(".lane .aside:has(.icon)", /HTTP 404/);
      const faults = await reader.page.evaluate(() => ({
        hiddenFigures: [...document.querySelectorAll(".lane .aside")].filter((each) => !each.checkVisibility()).length,
        smallButtons: [...document.querySelectorAll("button")].filter((each) => each.offsetHeight < 40).length,
        overflows: document.documentElement.scrollWidth > innerWidth,
        noise: document.querySelector("main").textContent.includes("n/a"),
      }));
      assert.deepEqual(faults, { hiddenFigures: 0, smallButtons: 0, overflows: false, noise: false });

      await reader.page.$eval(".scroll:has(.figures)", (each) => {
        each.scrollIntoView({ block: "center" });
        each.scrollLeft = 300;
      });
      await reader.sees(".figures td");
      for (const picture of [".thumbnail", "[data-evidence=screenshot] .stage"]) {
        await reader.page.waitForSelector(`${picture} .flat`);
        await reader.shows(`${picture} .flat`, ["Blank: all #ffffff"]);
        await reader.click(picture);
        await reader.click("dialog button", "Actual size");
        await reader.until(() => document.querySelector("dialog img").offsetWidth === 400);
        await reader.press("Escape");
        await reader.page.waitForSelector("dialog", { hidden: true });
      }
    });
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
        { against: "real-time", outcome: "different" },
      ],
      timeline: { requests: [{ url: "/never" }] },
      trace: { events: "../trace.json", filmstrip: [{ path: "/b.jpg" }] },
    };
    const items = [
      { scenarioId: id, gate: "run", level: "not-compared", message: "m" },
      { scenarioId: id, gate: "exact", metric: "screenshot", level: "warning", message: "a race" },
    ];
    rewrite(t, "new", () => ({
      schemaVersion: 2,
      corpus: { id: "c", sha256: "" },
      environment: {},
      evaluation: { level: "not-compared", items },
      scenarios: [{ ...bare, id: "bare" }, odd],
    }));
    await view(t, "new", async (reader) => {
      await reader.shows("h1", ["Not compared"]);
      await reader.shows(".scenario > summary .badge", ["not compared", "n/a"]);
      await reader.click(".verdict a", "a race");
      await reader.untilFocused("exact:screenshot");
      await reader.shows(":focus [data-level=warning]", ["differs"]);
      await reader.openAll();
      await reader.until(() => document.images.length === 0);
      await reader.has("[data-evidence^=snapshot] .absent", 2);
      await reader.click("button", "Zoom");
      await reader.page.waitForSelector(".loupes");
      await reader.has("a:not([href^='#']), [data-level=pass], .command", 0);
    });
  },

  async "a report of 0.1.0 renders"(t) {
    cpSync(new URL("../released/0.1.0/app", import.meta.url), t.path("app"), { recursive: true });
    (await t.run(["compare", "app/run", "app/run", "--output", "new"])).passes();
    await view(t, "new", async (reader) => {
      await reader.openAll();
      await reader.has("[data-evidence=exact], .bar, .absent", 0);
      await reader.matches("[data-evidence='metric:drawCalls'] .judged", /within budget/);
      await reader.matches(".figures", /frozen pass · new/);
    });
  },

  async "under --strict a warning shows as a failure, with its samples past the bound"(t) {
    t.corpus([
      { command: PASSING_COMMAND, measurementRuns: 2 },
      { id: "other", command: PASSING_COMMAND },
    ]);
    t.write({ "budgets.json": { schemaVersion: 2, scenarios: { s: { durationMs: { warning: 0.001 } } } } });
    (await t.run(["run", "--strict", "--only", "s", "--budgets", "budgets.json", "--output", "new"])).exits(1);
    await view(t, "new", async (reader) => {
      await reader.shows("h1", ["Failure"]);
      await reader.shows(".scenario > summary .badge, .metrics .badge", ["failure", "failure"]);
      await reader.matches(".verdict .reasons", /fails under --strict/);
      const arePast = await reader.page.$$eval(".strip .dot", (dots) =>
        dots.map((dot) => dot.cx.baseVal.value > document.querySelector(".bound line").x1.baseVal.value),
      );
      assert.deepEqual(arePast, [true, true]);
      await reader.openAll();
      await reader.matches(".run", /1 scenario left out, and not measuredother/);
      await reader.open("#scenario=other");
      await reader.shows(".notice", ["The scenario “other” was left out of this run."]);
    });
  },

  async "200 scenarios are built only when opened, and the address follows the reader"(t) {
    t.write({ "result.json": JSON.stringify({ metrics: { rows: 1 } }) });
    t.corpus(Array.from({ length: 200 }, (_, index) => ({ id: `case-${index}`, command: ["cat", "result.json"] })));
    (await t.run(["run", "--output", "new"])).passes();
    await view(t, "new", async (reader) => {
      const { page } = reader;
      await reader.shows(".tally", ["200 scenarios passed"]);
      await reader.has(".metrics", 0);
      await page.type("[type=search]", "case-199");
      await reader.untilAt("#filter=case-199");
      await reader.press("Tab", "Enter");
      await reader.untilAt("#scenario=case-199&filter=case-199");
      await reader.click("button", "dark");
      await page.reload();
      await reader.shows(".scenario:not([hidden]) > summary b", ["case-199"]);
      await reader.has(".metrics", 1);
      assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");

      await reader.open("#scenario=case-57&show=metric:rows");
      await reader.untilFocused("metric:rows");
      await reader.sees(":focus");
      await reader.click(".metrics a", "durationMs");
      await reader.untilAt("#scenario=case-57&show=metric:durationMs");
      await reader.untilFocused("metric:durationMs");
      // A link is followed also while the page still scrolls.
      await page.evaluate(() => {
        location.hash = "#scenario=case-57&show=metric:rows";
        dispatchEvent(new Event("scroll"));
      });
      await reader.untilFocused("metric:rows");
      await page.evaluate(() => scrollTo(0, 0));
      await reader.untilAt("");
      await page.$eval(".scenario[open]", (each) => scrollBy(0, each.getBoundingClientRect().top + 150));
      await reader.untilAt("#scenario=case-57");
      const bar = await reader.box(".scenario[open] > summary");
      await page.mouse.click(bar.left + 200, bar.top + 20);
      await reader.has(".scenario[open]", 0);
      await reader.sees(".scenario:nth-child(58)");

      await reader.open("#scenario=nothing");
      await reader.shows(".notice", ["This report has no scenario “nothing”."]);
      await reader.sees(".notice");
    });
  },
};
