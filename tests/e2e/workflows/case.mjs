// Our own workflows. They cannot run here, so this holds their wiring against the rules, and runs their scripts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { repositoryIn } from "../../support/git.mjs";
import { repository } from "../../support/trial.mjs";

const read = (name) => readFileSync(`${repository}/${name}`, "utf8");
const workflow = (name) => parse(read(`.github/workflows/${name}.yml`));
const { jobs } = workflow("ci");

/** Runs a step's script with the binary under test, which `make gate` would build. */
function runStep(t, { run }, env) {
  t.write({ Makefile: `gate:\n\t@${t.binary} $(ARGS)\n` });
  return spawnSync("bash", ["-ec", run], { cwd: t.folder, env: { PATH: process.env.PATH, ...env }, encoding: "utf8" });
}

export default {
  "hygiene comes first, performance alone, the others after it, and verify after all"() {
    const rules = JSON.parse(read(".ci/route.json"));
    assert.deepEqual([...jobs.verify.needs].sort(), [...rules.jobs, "route"].sort());
    assert.deepEqual([jobs.hygiene.if, jobs.verify.if], [undefined, "always()"]);
    for (const name of rules.jobs.filter((job) => job !== "hygiene")) {
      assert.deepEqual(jobs[name].needs, ["hygiene", "route", ...(name === "performance" ? [] : ["performance"])]);
      assert.ok(jobs[name].if.includes(`needs.route.outputs.${name} == 'true'`));
      assert.ok(jobs.route.outputs[name].includes(`outputs.${name} `));
    }
  },

  "no push starts the live lane, and only a vouched release reaches the protected environment"() {
    assert.deepEqual(Object.keys(workflow("live").on), ["schedule", "workflow_dispatch"]);
    const release = Object.values(workflow("release").jobs);
    assert.deepEqual(
      release.filter((job) => job.environment).map((job) => job.needs),
      [["lineage", "package", "coverage", "docs"]],
    );
    assert.ok(release.every((job) => !job.if));
  },

  "each job that builds can get GCC 16, and has the Node.js that package.json requires"() {
    const major = /\d+/.exec(JSON.parse(read("package.json")).engines.node)[0];
    for (const file of ["browser", "ci", "fast", "live", "release"])
      for (const [name, { steps = [], container }] of Object.entries(workflow(file).jobs)) {
        const building = steps.findIndex(({ run = "" }) => /\b(make|npm) /.test(run));
        if (building < 0) continue;
        const earlier = steps.slice(0, building).map(({ uses }) => uses);
        assert.match(earlier.join(), /setup-micromamba/, `${file}: ${name}`);
        if (!steps[building].run.includes("make -s gate"))
          assert.equal(container?.image ?? container, `node:${major}-bookworm`, `${file}: ${name}`);
      }
  },

  "the routing and verifying scripts work together"(t) {
    cpSync(`${repository}/.ci`, t.path(".ci"), { recursive: true });
    const { commit } = repositoryIn(t);
    const base = commit("base");
    commit("docs", { "docs/ci.md": "" });
    t.write({ "runs.json": [] });
    runStep(t, jobs.route.steps.at(-1), {
      GITHUB_OUTPUT: "output",
      GITHUB_EVENT_NAME: "pull_request",
      BASE: base,
      PREVIOUS: "none",
    });
    assert.match(t.read("output"), /^hygiene=true\nperformance=false\ntests=false\nbrowser=false\npackage=true\nplan=/);
    const verify = (result) => {
      const results = {
        hygiene: "success",
        route: "success",
        performance: "skipped",
        tests: "skipped",
        browser: "skipped",
        package: { result },
      };
      return runStep(t, jobs.verify.steps.at(-1), {
        PLAN: t.read("output").split("plan=")[1],
        RESULTS: JSON.stringify(results),
      }).status;
    };
    assert.deepEqual([verify("success"), verify("skipped")], [0, 2]);
  },
};
