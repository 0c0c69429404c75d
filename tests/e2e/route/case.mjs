// Routing and lineage, on scratch repositories.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { repositoryIn } from "../../support/git.mjs";
import { assertValid } from "../../support/outcome.mjs";

const RULES = {
  schemaVersion: 1,
  jobs: ["hygiene", "perf", "unit", "browser", "package"],
  hygiene: "hygiene",
  performance: "perf",
  package: "package",
  classes: { engine: { paths: ["src/*"], jobs: ["perf", "unit"] }, pages: { paths: ["pages/*"], jobs: ["browser"] } },
  broad: ["unit", "browser", "package"],
};
const ALL = RULES.jobs.join(" ");
const gateRun = (headSha, more) => ({
  headSha,
  headBranch: "topic",
  event: "pull_request",
  conclusion: "success",
  workflowName: "CI",
  url: "x",
  ...more,
});

function open(t) {
  const checkout = repositoryIn(t);
  t.write({ ".gitignore": "*.json\n", "rules.json": RULES });
  const base = checkout.commit("base", { "src/a.c": "a", "pages/b.js": "b", "README.md": "r" });
  checkout.git("checkout", "--quiet", "-b", "topic");
  return { ...checkout, base };
}

/** Reads stdout as GitHub reads GITHUB_OUTPUT, and gives the plan with the selected jobs in one string. */
async function plan(t, args, options = {}) {
  const { stdout } = (await t.run(["route", "plan", t.path("rules.json"), ...args], options)).passes();
  const outputs = Object.fromEntries(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => /^([\w-]+)=(.*)$/.exec(line).slice(1)),
  );
  const json = JSON.parse(outputs.plan);
  assertValid("route-plan", json);
  assert.deepEqual(Object.keys(outputs), [...RULES.jobs, "plan"]);
  return { json, selected: RULES.jobs.filter((job) => outputs[job] === "true").join(" ") };
}

const pull = (t, ...args) => plan(t, ["--event", "pull_request", "--base", "main", "--branch", "topic", ...args]);

function openRelease(t) {
  const checkout = open(t);
  const head = checkout.commit("release", { VERSION: "\ufeff1.2.0\r\n" });
  checkout.git("tag", "--annotate", "--message", "1.2.0", "v1.2.0");
  checkout.git("update-ref", "refs/remotes/origin/main", head);
  const run = (more) => gateRun(head, { headBranch: "v1.2.0", event: "push", ...more });
  const lineage = (runs, tag = "v1.2.0", ...args) => {
    t.write({ "runs.json": runs });
    return t.run(["release", "lineage", tag, "--workflow", "CI", "--workflow-runs", "runs.json", ...args]);
  };
  return { ...checkout, head, run, lineage };
}

export default {
  async "paths select their classes, with deletions, both names of a rename, and odd names"(t) {
    const { git, commit } = open(t);
    const executable = () => {
      t.write({ "docs/run.md": "" });
      chmodSync(t.path("docs/run.md"), 0o755);
    };
    for (const [change, expected] of [
      [() => t.write({ "README.md": "new", "docs/a b.md": "" }), "hygiene package"],
      [() => t.write({ 'pages/é "x"\nperf=true\n*.md': "" }), "hygiene browser"],
      [() => git("rm", "src/a.c"), "hygiene perf unit"],
      [() => git("mv", "src/a.c", "pages/a.c"), "hygiene perf unit browser"],
      [() => git("mv", "pages/b.js", "b.md"), "hygiene browser package"],
      [() => t.write({ "-tool.py": "" }), "hygiene unit browser package"],
      [executable, "hygiene unit browser package"],
      [() => {}, ALL],
    ]) {
      git("reset", "--quiet", "--hard", "main");
      change();
      commit("change");
      assert.equal((await pull(t)).selected, expected, `${change}`);
    }
  },

  async "a pull request is compared with its base, or with its previous head if that passed"(t) {
    const { git, commit, base } = open(t);
    const first = commit("engine", { "src/a.c": "1" });
    git("checkout", "--quiet", "main");
    commit("main moves on", { "pages/b.js": "2" });
    git("checkout", "--quiet", "topic");
    commit("docs", { "README.md": "3" });
    const after = async (...runs) => {
      t.write({ "runs.json": runs });
      return (await pull(t, "--previous", first, "--workflow-runs", "runs.json")).json;
    };
    const { from, first: before, alone, fanOut } = await after();
    assert.deepEqual([from, before, alone, fanOut], [base, ["hygiene"], ["perf"], ["unit", "package"]]);
    assert.deepEqual((await after(gateRun(first))).classes, ["documentation"]);
    for (const runs of [
      [gateRun(first, { conclusion: "failure" }), gateRun(first)],
      [gateRun(first, { conclusion: "" })],
      [gateRun(base)],
      [gateRun(first, { headBranch: "another" })],
    ])
      assert.equal((await after(...runs)).from, base);
    git("reset", "--quiet", "--hard", base);
    commit("force-pushed", { "src/a.c": "1", "README.md": "4" });
    assert.equal((await after(gateRun(first))).from, base);
  },

  async "a tag, a manual run and missing history select everything"(t) {
    const { git, commit, base } = open(t);
    commit("docs", { "README.md": "1" });
    t.write({ "runs.json": [gateRun(base, { event: "push", headBranch: "main" })] });
    const push = ["--previous", base, "--workflow-runs", t.path("runs.json")];
    const env = { GITHUB_EVENT_NAME: "push", GITHUB_REF: "refs/heads/main" };
    assert.equal((await plan(t, push, { env })).selected, "hygiene package");
    git("clone", "--quiet", "--depth=2", `file://${t.folder}`, "../shallow");
    git("-C", "../shallow", "fetch", "--quiet", "--depth=1");
    for (const [args, options] of [
      [push, { env: { ...env, GITHUB_REF: "refs/tags/v1" } }],
      [push, { env: { ...env, GITHUB_EVENT_NAME: "workflow_dispatch" } }],
      [push, { env, cwd: "../shallow" }],
      [push, {}],
      [[...push, "--previous", "0".repeat(40)], { env }],
      [["--previous", base], { env }],
      [["--event", "pull_request", "--base", "gone"], {}],
      [["--event", "pull_request", "--base", "main", "--head", "gone"], {}],
    ])
      assert.equal((await plan(t, args, options)).selected, ALL, JSON.stringify([args, options]));
  },

  async "verify passes only what the plan says"(t) {
    open(t).commit("pages", { "pages/b.js": "1" });
    const { json } = await pull(t);
    const verify = (results, changes = {}) => {
      const usual = {
        route: "success",
        hygiene: { result: "success", outputs: {} },
        perf: "skipped",
        unit: "skipped",
        browser: "success",
        package: "skipped",
      };
      t.write({
        "plan.json": typeof changes === "string" ? changes : { ...json, ...changes },
        "results.json": { ...usual, ...results },
      });
      return t.run(["route", "verify", "rules.json", "plan.json", "results.json"]);
    };
    (await verify({})).passes(/skipped +unit: not selected/);
    for (const result of ["failure", "cancelled", "skipped", undefined])
      (await verify({ browser: result })).exits(1, /failed +browser/);
    (await verify({ unit: "success" })).exits(1, /failed +unit: not selected/);
    (await verify({ route: "failure" })).exits(1, /failed +route/);
    (await verify({}, { jobs: {}, classes: [] })).exits(1, /it is empty/);
    (await verify({}, { head: json.from })).exits(1, /made for the commit/);
    (await verify({}, { rulesSha256: "0" })).exits(1, /other rules/);
    (await verify({ browser: "skipped" }, { jobs: { ...json.jobs, browser: false } })).exits(1, /do not follow/);
    (await verify({}, { classes: ["unheard-of"] })).exits(1, /do not follow/);
    (await verify({}, { first: [] })).exits(1, /do not follow/);
    (await verify({}, "")).exits(2, /plan.json.*empty/);
    (await verify({}, JSON.stringify(json).replace('"unit":false', '"unit":false,"unit":true'))).exits(
      2,
      /given twice/,
    );
  },

  async "bad rules are refused"(t) {
    for (const [changes, pattern] of [
      [{ hygiene: "hygene" }, /\$\.hygiene: .* nearest is "hygiene"/],
      [{ jobs: [...RULES.jobs, "a=b"] }, /a job's name/],
      [{ jobs: [...RULES.jobs, "unit"] }, /given twice/],
      [{ classes: { x: { paths: ["*"], jobs: [] } } }, /\$\.classes\.x: this selects no job/],
      [{ classes: { x: { paths: ["src/**/*.c"], jobs: ["unit"] } } }, /would miss paths/],
      [{ classes: { broad: { paths: ["*"], jobs: ["unit"] } } }, /built-in class/],
    ]) {
      t.write({ "rules.json": { ...RULES, ...changes } });
      (await t.run(["route", "plan", "rules.json"])).exits(2, pattern);
    }
  },

  async "lineage needs the newest run of the tag's own push to have passed"(t) {
    const { run, lineage, head, base } = openRelease(t);
    assert.equal((await lineage([run()])).passes().stdout, `tag=v1.2.0\ncommit=${head}\n`);
    const [early, late] = ["2027-01-01T00:00:00Z", "2027-01-02T00:00:00Z"];
    for (const [runs, pattern] of [
      [[], /no run for the push/],
      [[run({ headBranch: "main" })], /no run for the push/],
      [[run({ event: "workflow_dispatch" })], /no run for the push/],
      [[run({ conclusion: "" })], /not finished/],
      [[run({ createdAt: early }), run({ createdAt: late, conclusion: "failure" })], /: failure/],
      [[run({ createdAt: late }), run({ createdAt: late, conclusion: "failure" })], /: failure/],
      [[run({ createdAt: "2027-01-02T08:00:00+09:00" }), run({ createdAt: late, conclusion: "failure" })], /: failure/],
      [[run({ headSha: base })], /has moved since/],
    ])
      assert.equal((await lineage(runs)).exits(1, pattern).stdout, "");
    const mixed = [run({ workflowName: "Docs" }), run({ conclusion: "failure" })];
    (await lineage(mixed, "v1.2.0", "--workflow", "ci.yml")).exits(2, /no run whose workflowName is "ci.yml"/);
    (await lineage(mixed, "v1.2.0", "--workflow", "CI")).exits(1, /: failure/);
    (await lineage([{ headSha: head }])).exits(2, /runs.json: \$\[0\]: the key "headBranch" is missing/);
  },

  async "lineage needs the tag to match VERSION, be HEAD and be on main"(t) {
    const { git, commit, run, lineage, head, base } = openRelease(t);
    git("tag", "v1.3.0");
    t.write({ VERSION: "1.3.0" });
    (await lineage([run({ headBranch: "v1.3.0" })], "v1.3.0")).exits(1, /failed +version/);
    git("checkout", "VERSION");
    (await lineage([run()], "1.2.0")).exits(1, /there is no tag/);
    git("update-ref", "refs/remotes/origin/v1.2.0", head);
    (await lineage([run()])).exits(1, /a branch is named v1.2.0 too/);
    git("update-ref", "-d", "refs/remotes/origin/v1.2.0");
    git("update-ref", "refs/remotes/origin/main", base);
    (await lineage([run()])).exits(1, /not an ancestor of origin\/main/);
    git("update-ref", "refs/remotes/origin/main", commit("later"));
    (await lineage([run()])).exits(1, /failed +head/, /passed +main/);
    git("tag", "--force", "v1.2.0");
    (await lineage([run()])).exits(1, /passed +head/, /has moved since/);
    git("clone", "--quiet", "--depth=1", `file://${t.folder}`, "../shallow");
    (
      await t.run(["release", "lineage", "v1.2.0", "--workflow=CI", "--workflow-runs", t.path("runs.json")], {
        cwd: "../shallow",
      })
    ).exits(1, /no origin\/main. This clone is shallow/);
  },
};
