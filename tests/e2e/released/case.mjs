// What users stored with a released version opens, whole, in every later one.
// 0.1.0/ holds files that framegate 0.1.0 (commit f265ac0) accepted or wrote. Never edit or regenerate them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { formatOf } from "../../support/outcome.mjs";
import { services } from "../live/services.mjs";

const RELEASE = "0.1.0";
const PIXEL_ENVIRONMENT = ["browserMajor", "renderer", "architecture", "cpuVendor"];
// On another runner class a baseline's times are not compared, so no verdict depends on this machine's speed.
const OTHER_RUNNER = { env: { FRAMEGATE_RUNNER_IMAGE: "other" } };
const FORMATS_BY_PATH = {
  "live/targets.json": "live-targets",
  "references/references.json": "reference-corpus",
  "release/runs.json": "workflow-runs",
  "route/plan.json": "route-plan",
  "route/rules.json": "route-rules",
  "route/runs.json": "workflow-runs",
  "score/code-facts.json": "code-facts",
  "score/plan.json": "score-plan",
  "tier/plan.json": "tier-plan",
};

const json = (t, name) => JSON.parse(t.read(name));
const pick = (object, ...keys) => Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)));
const scenarioOf = (report, id) => report.scenarios.find((scenario) => scenario.id === id);
const measured = (series) => pick(series, "summary", "samples", "webgl", "resources", "shaders", "timeline");
const statuses = ({ checks }) => checks.map(({ name, status }) => `${name} ${status}`);

/** Makes one stored folder the working folder. */
function open(t, name) {
  cpSync(t.path(`${RELEASE}/${name}`), t.folder, { recursive: true });
}

/** The same, in a checkout of the commits that its files name. */
function openCheckout(t, name) {
  open(t, name);
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_SYSTEM: "/dev/null" };
  const git = (args, input) => execFileSync("git", args, { cwd: t.folder, env, input });
  git(["init", "--quiet", "--initial-branch=main", "--object-format=sha1"]);
  git(["fast-import", "--quiet"], t.read(`${RELEASE}/history.fast-import`));
  git(["reset", "--quiet", "--hard"]);
}

function plant(t, name, from, to) {
  assert.ok(t.read(name).includes(from), `${name} holds ${from}`);
  t.write({ [name]: t.read(name).replace(from, to) });
}

/** Every stored value is in `found`, in the same place. Objects may have gained keys. */
function assertSurvives(found, stored, path = "$") {
  if (typeof stored !== "object" || stored === null) return assert.equal(found, stored, `${path} is ${found}`);
  assert.ok(found && typeof found === "object", `${path} is lost`);
  if (Array.isArray(stored)) assert.equal(found.length, stored.length, `the length of ${path}`);
  for (const [key, value] of Object.entries(stored)) assertSurvives(found[key], value, `${path}.${key}`);
}

/** Each picture that this part of a stored report names is in the run's artifact, byte for byte. */
function assertPicturesSurvive(t, run, artifact, stored) {
  for (const name of new Set(JSON.stringify(stored).match(/images\/\w+\.png/g)))
    assert.deepEqual(readFileSync(join(run.artifact, name)), readFileSync(t.path(`${artifact}/${name}`)), name);
}

/** The run's baseline holds all that was measured in these stored series, by scenario. */
function assertBaselineSurvives(t, run, artifact, seriesOf) {
  for (const { id, baseline } of run.report.scenarios) {
    const stored = measured(seriesOf(id));
    assertSurvives(baseline, stored, `${id}.baseline`);
    assertPicturesSurvive(t, run, artifact, stored);
  }
}

/** For each approved image, by its scenario: how many pixels differ from it. */
const differentPixels = ({ report }) =>
  Object.fromEntries(
    report.scenarios.flatMap(({ id, pixelChecks = [] }) =>
      pixelChecks.filter(({ against }) => against === "approved").map((check) => [id, check.differentPixels]),
    ),
  );

/** Pixels that differ from an approved image fail in its own environment, and are not compared in any other. */
function exitForChangedPixels(t, run) {
  const { environment } = json(t, `${RELEASE}/app/run/report.json`);
  return PIXEL_ENVIRONMENT.every((key) => run.report.environment[key] === environment[key]) ? 1 : 4;
}

/** Each bound in the budget file was tested, at its stored value. */
function assertBoundsApply(t, { report }, name) {
  const boundsIn = (group, prefix = "") =>
    Object.entries(group).flatMap(([key, value]) =>
      "failure" in value ? [[prefix + key, value]] : boundsIn(value, `${prefix}${key}.`),
    );
  const items = report.evaluation.items.filter(({ gate }) => gate === "budget");
  for (const [id, group] of Object.entries(json(t, name).scenarios))
    for (const [metric, bounds] of boundsIn(group)) {
      const item = items.find((item) => item.scenarioId === id && item.metric === metric);
      assertSurvives(item, pick(bounds, "warning", "failure"), `${name}: ${id} ${metric}`);
    }
}

export default {
  async "every stored file fits today's schema"(t) {
    const formats = globSync("**/*.*", { cwd: t.path(RELEASE) })
      .map((name) => [name, FORMATS_BY_PATH[name] ?? formatOf(name)])
      .filter(([, format]) => format);
    for (const [name, format] of formats) t.readValid(`${RELEASE}/${name}`, format);
    assert.equal(formats.length, 33);
  },

  async "the corpus passes against its approved images, its recording and budgets of version 2"(t) {
    open(t, "app");
    const run = (await t.run(["run"])).passes();
    assert.deepEqual(differentPixels(run), { masked: 0, frozen: 0, picked: 0, replayed: 0 });
    assertBoundsApply(t, run, "budgets.json");
    // With other hashes, no stored baseline could be compared again.
    const stored = json(t, "run/report.json");
    assert.equal(run.report.corpus.sha256, stored.corpus.sha256);
    assertSurvives(
      run.report.scenarios,
      stored.scenarios.map((scenario) => pick(scenario, "id", "sha256")),
    );
  },

  async "the corpus passes against budgets of version 1, with a stored run as its baseline"(t) {
    open(t, "app");
    const args = ["run", "--samples", "1", "--budgets", "version-1.budgets.json", "--baseline", "run"];
    const run = (await t.run(args, OTHER_RUNNER)).exits(4, /runnerImage/);
    assert.deepEqual(run.messages(), []);
    assertBoundsApply(t, run, "version-1.budgets.json");
    const stored = json(t, "run/report.json");
    assertBaselineSurvives(t, run, "run", (id) => scenarioOf(stored, id));
  },

  async "a count or a rate past its bound fails in both versions of the budgets"(t) {
    open(t, "app");
    plant(t, "site/masked.html", "window.drawn", "fill([0, 1, 0], 8, 8, 1, 1); window.drawn");
    plant(t, "site/decode.sh", "91000", "89999");
    for (const budgets of ["budgets.json", "version-1.budgets.json"])
      (await t.run(["run", "--samples", "1", "--only", "masked", "--only", "decode", "--budgets", budgets])).failsWith(
        /drawCalls is 3, above the failure bound of 2/,
        /rowsPerSecond is 89,999.* below the failure bound of 90,000/,
      );
  },

  async "another seed, another colour and another recorded response each differ from the approved image"(t) {
    open(t, "app");
    plant(t, "framegate.json", '"seed": 7', '"seed": 8');
    plant(t, "site/picked.html", "[1, 1, 0]", "[1, 0, 0]");
    plant(t, "town.har", "[20,12,24,16]", "[20,12,24,17]");
    const run = await t.run(["run", "--samples", "1"]);
    const { frozen, ...others } = differentPixels(run.exits(exitForChangedPixels(t, run)));
    assert.ok(frozen > 0);
    assert.deepEqual(others, { masked: 0, picked: 16 * 16, replayed: 24 });
  },

  async "the stored mask still covers where its element was"(t) {
    open(t, "app");
    plant(t, "site/masked.html", "top: 4px", "top: 20px");
    const args = ["run", "--samples", "1", "--only", "masked"];
    assert.deepEqual(differentPixels((await t.run(args)).passes()), { masked: 0 });
    rmSync(t.path(globSync("snapshots/masked/*.masks.json", { cwd: t.folder })[0]));
    assert.deepEqual(differentPixels(await t.run(args)), { masked: 16 * 8 });
  },

  async "what init wrote passes, and fails a change"(t) {
    open(t, "init");
    // Its time budgets were measured on one machine, and --quick gates everything else.
    assert.deepEqual(differentPixels((await t.run(["run", "--quick"])).passes()), { index: 0 });
    plant(t, "dist/index.html", "</script>", "fill([1, 0, 0], 0, 0, 2, 2);</script>");
    const changed = (await t.run(["run", "--quick"])).exits(1, /drawCalls is 3, above the failure bound of 2/);
    assert.deepEqual(differentPixels(changed), { index: 4 });
  },

  async "compare keeps every sample, metric and picture of a stored artifact, on either side"(t) {
    for (const [name, code] of [
      ["app/run", 0],
      ["app/ab", 1],
      ["release/gate", 0],
    ]) {
      const artifact = `${RELEASE}/${name}`;
      const stored = json(t, `${artifact}/report.json`);
      const run = (await t.run(["compare", artifact, artifact])).exits(code);
      const origin = pick(stored, "generatedAt", "gitCommit", "corpus", "environment");
      assertSurvives(run.report, { ...origin, ...pick(stored, "methodology", "shaderSources", "leftOut") });
      assertSurvives(run.report.baseline, origin);
      const scenarios = stored.scenarios.map((scenario) => ({
        ...pick(scenario, "id", "sha256", "durationMs", "pixels", "invariants"),
        ...measured(scenario),
      }));
      assertSurvives(run.report.scenarios, scenarios, name);
      assertBaselineSurvives(t, run, artifact, (id) => scenarioOf(stored, id));
      for (const { id, pixelChecks = [] } of stored.scenarios) {
        const approved = (checks = []) => checks.filter(({ against }) => against === "approved");
        assertSurvives(approved(scenarioOf(run.report, id).pixelChecks), approved(pixelChecks), `${id}.pixelChecks`);
        assertPicturesSurvive(t, run, artifact, approved(pixelChecks));
      }
    }
  },

  async "compare finds what differs between two stored artifacts, and applies calibrated budgets"(t) {
    open(t, "app");
    (await t.run(["compare", "run", "ab"]))
      .failsWith(/"selected" differs from the approved image: 256 pixels/)
      .exits(1, /possibly \/picked\.html/);
    const calibrated = (await t.run(["compare", "run", "run", "--budgets", "calibrated.budgets.json"])).passes();
    assertBoundsApply(t, calibrated, "calibrated.budgets.json");
  },

  async "repro runs a stored corpus, and knows a stored fault and the old side of ab"(t) {
    open(t, "app");
    (await t.run(["repro", "run", "replayed", "--samples", "1"])).passes(/had no fault/, /are the same as/);
    const repro = () => t.run(["repro", "ab", "--samples", "1"], OTHER_RUNNER);
    const fixed = (await repro()).exits(4, /fault of picked did not come back/, /picked\.html changed/);
    const stored = json(t, "ab/report.json");
    assertBaselineSurvives(t, fixed, "ab", (id) => scenarioOf(stored, id).baseline);
    plant(t, "site/picked.html", "[1, 1, 0]", "[1, 0, 0]");
    const broken = await repro();
    broken.exits(exitForChangedPixels(t, broken), /are the same as/);
    assert.deepEqual(differentPixels(broken), { picked: 256 });
  },

  async "approve takes the images and masks out of stored artifacts"(t) {
    open(t, "app");
    const bytes = (name) => readFileSync(t.path(name));
    const names = globSync("snapshots/*/*", { cwd: t.folder });
    rmSync(t.path("snapshots"), { recursive: true });
    (await t.run(["approve", "run"])).passes();
    for (const name of names) {
      const stored = `${RELEASE}/app/${name}`;
      if (name.endsWith(".png")) assert.deepEqual(bytes(name), bytes(stored), name);
      else assertSurvives(json(t, name), json(t, stored), name);
    }
    (await t.run(["approve", "ab"])).passes();
    const [{ actual }] = scenarioOf(json(t, "ab/report.json"), "picked").pixelChecks;
    assert.deepEqual(bytes(names.find((name) => name.includes("selected"))), bytes(`ab/${actual}`));
  },

  async "calibrate and --durations read stored artifacts"(t) {
    open(t, "app");
    (await t.run(["calibrate", "run", "ab", "--budgets", "new.budgets.json"])).passes(
      /from 2 runs/,
      /picked drawCalls: measured 3,/,
      /decode decodeMs: measured 4.25 ms,/,
    );
    (await t.run(["compare", "run", "run", "--budgets", "new.budgets.json"])).passes();
    // The last shard gets the scenario that was quickest. By name alone it would get another.
    const { report } = (await t.run(["run", "--shard", "5/5", "--durations", "run"])).passes();
    assertSurvives(report.scenarios, [{ id: "decode" }]);
  },

  async "score takes its plan, and a stored score as the baseline"(t) {
    open(t, "score");
    const score = () => t.run(["score", "plan.json", "--baseline", "score.json"]);
    assertSurvives(
      JSON.parse((await score()).passes().stdout),
      pick(json(t, "score.json"), "combined_score", "status", "behavioral", "performance", "code_quality"),
    );
    plant(t, "metrics.json", '"decodeMs": 10', '"decodeMs": 12');
    plant(t, "code-facts.json", '"complexity": 2', '"complexity": 3');
    plant(t, "code-facts.json", '"duplicatedLines": 3', '"duplicatedLines": 9');
    const { regressions } = JSON.parse((await score()).exits(1).stdout);
    assert.deepEqual(
      regressions.map(({ baseline }) => baseline),
      [10, 2, 3],
    );
  },

  async "release takes its list of runs, its corpus and its budgets"(t) {
    openCheckout(t, "release");
    const lineage = () => t.run(["release", "lineage", "v1.1.0", "--workflow", "CI", "--workflow-runs", "runs.json"]);
    assert.equal((await t.run(["release", "baseline"])).passes().stdout, t.read("baseline.txt"));
    assert.equal((await lineage()).passes().stdout, t.read("lineage.txt"));
    const { summary, baseline } = (await t.run(["release", "gate"])).passes().scenario;
    assert.deepEqual([baseline.summary.decodeMs.median, summary.decodeMs.median], [10, 9]);
    plant(t, "runs.json", "success", "failure");
    (await lineage()).exits(1, /gate run/);
  },

  async "route makes the same choice from its rules, and verifies a stored plan"(t) {
    openCheckout(t, "route");
    const push = ["--event", "push", "--ref", "refs/heads/main", "--previous", "v1.0.0"];
    const { stdout } = (await t.run(["route", "plan", "rules.json", ...push, "--workflow-runs", "runs.json"])).passes();
    const [jobs, plan] = stdout.split(/^plan=/m);
    assert.equal(jobs, t.read("outputs.txt").split(/^plan=/m)[0]);
    const { reason: _, ...choice } = json(t, "plan.json");
    assertSurvives(JSON.parse(plan), choice);
    const verify = () => t.run(["route", "verify", "rules.json", "plan.json", "results.json"]);
    (await verify()).passes();
    plant(t, "results.json", '"unit": "success"', '"unit": "skipped"');
    (await verify()).exits(1, /failed +unit/);
  },

  async "tier runs its plan"(t) {
    open(t, "tier");
    const stored = json(t, "pr-fast.json");
    (await t.run(["tier", "plan.json"])).passes();
    assertSurvives(json(t, "pr-fast.json"), {
      ...pick(stored, "status", "budgetMs"),
      steps: stored.steps.map((step) => pick(step, "id", "status", "exitCode")),
    });
  },

  async "live probes its targets"(t) {
    open(t, "live");
    const stored = json(t, "live-benchmark-evidence.json");
    const { url } = await t.serve(services());
    t.write({ "targets.json": t.read("targets.json").replaceAll(/http:\/\/127\.0\.0\.1:\d+/g, url) });
    (await t.run(["live", "targets.json"], { env: { FRAMEGATE_LIVE_ENABLED: "true" } })).passes();
    assertSurvives(
      json(t, "live-benchmark-evidence.json").targets,
      stored.targets.map((target) => pick(target, "id", "kind", "status", "provider", "version", "authMode")),
    );
  },

  async "references checks its corpus"(t) {
    openCheckout(t, "references");
    const stored = json(t, "reference-report.json");
    const check = (day) => t.run(["references", "references.json", "--today", day]);
    (await check(stored.judgedOn)).passes();
    const report = json(t, "reference-report.json");
    assertSurvives(report, pick(stored, "status", "sourceTree", "fixtureSha256", "corpus", "references"));
    for (const status of statuses(stored)) assert.ok(statuses(report).includes(status), status);
    (await check("2026-01-03")).exits(1, /expired on 2026-01-02/);
  },
};
