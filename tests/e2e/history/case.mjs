// bisect, release and calibrate, on scratch repositories.
import assert from "node:assert/strict";
import { repositoryIn } from "../../support/git.mjs";
import { assertValid } from "../../support/outcome.mjs";
import { pageWith } from "../../support/trial.mjs";

/** Commits each script as the page; null is a commit that does not build. Gives the commits. */
function pageHistory(t, scripts) {
  const { commit } = repositoryIn(t);
  t.corpus({ ready: "true" });
  return scripts.map((script, index) =>
    commit(`change ${index}`, { "index.html": pageWith(`${script} // ${index}`), builds: script ? "yes" : "" }),
  );
}
const bisect = (t, commits, ...more) => t.run(["bisect", commits[0], "HEAD", "--build", "test -s builds", ...more]);
const names = (commits, index, what) =>
  new RegExp(`The first commit that changed ${what} of s:\\n  ${commits[index]} change ${index}\\n$`);

function costHistory(t) {
  t.write({
    "b.json": { schemaVersion: 2, scenarios: { s: { workMs: { failure: 1e9 } } }, ab: { metrics: ["workMs"] } },
  });
  t.corpus({ command: ["sh", "report-metric.sh"] }, { budgets: "b.json" });
  return repositoryIn(t);
}

export default {
  async "bisect finds changed pixels past commits that do not build"(t) {
    const commits = pageHistory(t, [
      "draw()",
      "draw()",
      "draw()",
      null,
      "draw()",
      "draw(0.5)",
      "draw(0.5)",
      "draw(0.7)",
    ]);
    const run = (await bisect(t, commits)).passes(names(commits, 5, "the pixels"), /skipped/, /uniform shade 0 -> 0.5/);
    assert.deepEqual([run.report.baseline.gitCommit, run.report.gitCommit], commits.slice(4, 6));
  },

  async "bisect finds an error or a count, and says when it cannot tell"(t) {
    const commits = pageHistory(t, ["draw()", "draw(); draw()", "draw(); draw()", "draw(); draw(); null.x"]);
    (await bisect(t, commits)).passes(names(commits, 3, "the errors"));
    (await t.run(["bisect", commits[0], commits[2]])).passes(names(commits, 1, "drawCalls"));
    (await t.run(["bisect", commits[1], commits[2], "--signal", "pixels"])).exits(4, /nothing to bisect/);
    (await t.run(["bisect", commits[2], commits[0]])).exits(2, /not an ancestor/);
  },

  async "bisect lists the suspects when one next to the change does not build"(t) {
    const commits = pageHistory(t, ["draw()", null, "draw(0.5)"]);
    (await bisect(t, commits)).exits(4, new RegExp(`One of these .*\\n  ${commits[1]} .*\\n  ${commits[2]} `));
  },

  async "bisect takes commits that leave the page alone for good"(t) {
    const { commit } = repositoryIn(t);
    t.corpus({ ready: "true" });
    const commits = ["", "", "", "0.5", "0.5"].map((shade, index) =>
      commit(`change ${index}`, { "index.html": pageWith(`draw(${shade})`) }),
    );
    (await t.run(["bisect", commits[0], "HEAD"])).passes(names(commits, 3, "the pixels"));
  },

  async "bisect finds a slowdown"(t) {
    const { commit } = costHistory(t);
    const commits = [1000, 1010, 1000, 1000, 1200, 1210].map((cost, index) =>
      commit(`change ${index}`, { cost: `${cost}` }),
    );
    (await t.run(["bisect", commits[0], "HEAD"])).passes(names(commits, 4, "workMs"));
  },

  async "the release baseline is the greatest reachable version below the candidate's"(t) {
    const { git, commit } = repositoryIn(t);
    const baseline = (cwd) => t.run(["release", "baseline"], { cwd });
    commit("first", { VERSION: "\ufeff1.10.0\r\n" });
    (await baseline()).exits(1, /no SemVer tag below 1.10.0/);
    for (const tag of ["v1.2.0", "1.9.0", "nightly", "v1.10.0", "2.0.0"]) git("tag", tag);
    const wanted = commit("candidate");
    git("tag", "--annotate", "--message", "rc", "v1.10.0-rc.2");
    git("tag", "v1.10.0-rc.10", git("commit-tree", "-m", "elsewhere", "HEAD^{tree}"));
    commit("later");
    assert.equal((await baseline()).passes().stdout, `tag=v1.10.0-rc.2\ncommit=${wanted}\n`);
    git("clone", "--quiet", "--depth=2", `file://${t.folder}`, "../shallow");
    (await baseline("../shallow")).exits(1, /shallow/);
    git("tag", "1.10.0-rc.2+build");
    (await baseline()).exits(1, /equal precedence/);
    t.write({ VERSION: "1.10" });
    (await baseline()).exits(2, /VERSION:1: "1.10" is not a semantic version/);
  },

  async "the release gate passes on five runs, and fails a slowdown or a failed run"(t) {
    const { git, commit } = costHistory(t);
    const old = commit("released", { cost: "1000", VERSION: "1.0.0" });
    git("tag", "v1.0.0");
    const gate = async (files) => [
      commit("candidate", { VERSION: "1.1.0", ...files }),
      await t.run(["release", "gate"]),
    ];

    const [candidate, run] = await gate({ cost: "1030" });
    run.passes(
      new RegExp(`baseline v1.0.0 \\(${old}\\), candidate 1.1.0 \\(${candidate}\\)`),
      /pair 1, old\n.*pair 1, new\n.*pair 2, new\n.*pair 2, old/,
    );
    assert.deepEqual(
      [run.scenario.samples.length, run.report.baseline.label, run.report.label],
      [5, "v1.0.0", "1.1.0"],
    );
    assert.ok((await gate({ cost: "1100" }))[1].failsWith(/slower/).scenario.samples.length > 5);
    const flaky = `${t.read("report-metric.sh")}[ "$(wc -l <runs)" != 3 ]\n`;
    (await gate({ cost: "1000", "report-metric.sh": flaky }))[1].failsWith(/exited with status 1/);
  },

  async "a release baseline that fails once is not passed over"(t) {
    const { git, commit } = costHistory(t);
    const steady = t.read("report-metric.sh");
    commit("released", { cost: "1000", VERSION: "1.0.0", "report-metric.sh": `${steady}[ "$(wc -l <runs)" != 1 ]\n` });
    git("tag", "v1.0.0");
    commit("candidate", { VERSION: "1.1.0", "report-metric.sh": steady });
    (await t.run(["release", "gate"])).failsWith(/the baseline itself failed/);
  },

  async "what the release baseline cannot run is N/A"(t) {
    const { git, commit } = costHistory(t);
    commit("released", { cost: "1000", VERSION: "1.0.0" });
    git("tag", "v1.0.0");
    t.write({
      "b.json": {
        schemaVersion: 2,
        scenarios: { s: { workMs: { failure: 1e9 } }, added: { durationMs: { failure: 1e9 } } },
        ab: { metrics: ["workMs"] },
      },
    });
    t.corpus([{ command: ["sh", "report-metric.sh"] }, { id: "added", command: ["sh", "added.sh"] }], {
      budgets: "b.json",
    });
    commit("candidate", { VERSION: "1.1.0", "added.sh": "true" });
    assert.equal((await t.run(["release", "gate"])).passes(/N\/A/).report.scenarios[1].pairing, "new");
  },

  async "calibrate writes budgets that are tight for steady counts"(t) {
    t.write({ "index.html": pageWith("draw()") });
    t.corpus({ ready: "true", measurementRuns: 2 }, { budgets: "b.json" });
    (await t.run(["calibrate", "--runs", "2"])).passes(/s drawCalls: measured 1, fails past 1/);
    const budgets = JSON.parse(t.read("b.json"));
    assertValid("budgets", budgets);
    assert.deepEqual(budgets.scenarios.s.drawCalls, { failure: 1 });
    assert.ok(budgets.scenarios.s.settledMs.warning < budgets.scenarios.s.settledMs.failure);
    t.write({ "index.html": pageWith("draw(); draw()") });
    (await t.run(["run"])).exits(1, /drawCalls is 2, above the failure bound of 1/);
  },

  async "calibrate changes only the numbers that are off, from stored artifacts of one class"(t) {
    const file = (bounds) =>
      `{"schemaVersion": 1,\r\n\t"$comment": "ours",\r\n\t"scenarios": {"s": {"workMs": ${bounds}}}}\r\n`;
    t.write({ cost: "1000", "b.json": file('{"warning": 9000,  "failure": 20000}') });
    t.corpus({ command: ["sh", "report-metric.sh"], measurementRuns: 3 }, { budgets: "b.json" });
    for (const output of ["a", "b"]) (await t.run(["run", "--output", output])).passes();
    (await t.run(["calibrate", "a", "b"])).passes(/1 bound changed/);
    assert.equal(t.read("b.json"), file('{"warning": 1200,  "failure": 1600}'));
    t.write({ cost: "1020" });
    await t.run(["run", "--output", "b"]);
    (await t.run(["calibrate", "a", "b"])).passes(/0 bounds changed/);
    await t.run(["run", "--output", "b"], { env: { FRAMEGATE_RUNNER_IMAGE: "other" } });
    (await t.run(["calibrate", "a", "b"])).exits(2, /runnerImage/);
  },
};
