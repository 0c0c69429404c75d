// The evidence and release gates' own work: on usual input, and up to 100,000 tests, paths or tags.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../peers/serve.mjs";
import { writeJson } from "../small-pages.mjs";
import { alternate, framegate, repository, spread, timed } from "../timing.mjs";

const times = (count, make) => Array.from({ length: count }, (_item, index) => make(index));

/** A commit with that many tags, and a second that adds that many paths. */
function writeRepository(cwd, size) {
  const git = (input, ...args) => execFileSync("git", args, { cwd, input, encoding: "utf8" }).trim();
  const commit = "commit refs/heads/main\ncommitter test <test@example.test> 0 +0000\ndata 0\n";
  git("", "init", "--quiet", "--initial-branch=main");
  git(
    `blob\nmark :1\ndata 0\n${commit}M 644 inline VERSION\ndata 6\n2.0.0\n\n${commit}${times(size, (index) => `M 644 :1 pages/${index % 300}/file-${index}.js\n`).join("")}`,
    "fast-import",
    "--quiet",
  );
  const [head, first] = git("", "rev-list", "HEAD").split("\n");
  const refs = [
    `${head} refs/remotes/origin/main`,
    `${head} refs/tags/v2.0.0`,
    ...times(size, (index) => `${first} refs/tags/v1.${index}.0`),
  ];
  writeFileSync(join(cwd, ".git/packed-refs"), `${refs.join("\n")}\n`);
  git("", "pack-refs", "--all");
  writeFileSync(join(cwd, "VERSION"), "2.0.0");
  const run = { headSha: head, event: "push", conclusion: "success", workflowName: "CI" };
  writeJson(
    join(cwd, "runs.json"),
    times(size, (index) => ({ ...run, headBranch: index ? `v1.${index}.0` : "v2.0.0" })),
  );
}

/** That many tests, half in TAP and half in JUnit, and as many covered lines and functions. */
function writeScorePlan(cwd, size) {
  const categories = Object.fromEntries(
    ["CORE", "REGRESSION", "FUNCTIONALITY", "ERROR"].map((name, index) => [`*kind${index}*`, name]),
  );
  const files = {
    tap: `${times(size / 2, (index) => `ok ${index + 1} - kind${index % 4}\n  ---\n  duration_ms: 1\n  ...\n`).join("")}1..${size / 2}\n`,
    junit: `<testsuite>${times(size / 2, (index) => `<testcase name="kind${index % 4}" time="1"/>`).join("\n")}</testsuite>`,
    lcov: `SF:a.c\n${times(size, (index) => `DA:${index},1\n`).join("")}end_of_record\n`,
    code: JSON.stringify({
      functions: times(size, (index) => ({ name: `f${index}`, complexity: 2, maintainability: 90 })),
      files: [{ name: "a.c", lines: size, duplicatedLines: 0 }],
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  writeJson(join(cwd, "framegate.json"), { schemaVersion: 2, id: "b", scenarios: [{ id: "s", command: ["true"] }] });
  writeJson(join(cwd, "score.json"), {
    schemaVersion: 1,
    id: "p",
    suites: ["tap", "junit"].map((format) => ({ id: format, format, command: ["cat", format], categories })),
    benchmarks: [{ id: "b", corpus: "framegate.json" }],
    targets: [{ name: "durationMs", unit: "ms", maxMean: 1000, maxCV: 100 }],
    quality: {
      provenance: { source: "cat", measured: true },
      coverage: [{ command: "cat lcov" }],
      code: [{ command: "cat code" }],
    },
  });
}

export default async function ({ scratch, rounds = 7 }) {
  const contenders = {};
  const add = (name, cwd, ...args) => {
    contenders[name] = () =>
      timed([framegate, ...args], { cwd, env: { ...process.env, FRAMEGATE_LIVE_ENABLED: "true" } });
  };
  for (const size of [1000, 10_000, 100_000]) {
    const cwd = join(scratch, `${size}`);
    mkdirSync(cwd);
    writeRepository(cwd, size);
    writeScorePlan(cwd, size);
    add(`score, ${size} tests`, cwd, "score", "score.json");
    add(
      `route plan, ${size} paths`,
      cwd,
      "route",
      "plan",
      `${repository}.ci/route.json`,
      "--event=pull_request",
      "--base=HEAD~1",
    );
    add(`release baseline, ${size} tags`, cwd, "release", "baseline");
    add(
      `release lineage, ${size} runs`,
      cwd,
      "release",
      "lineage",
      "v2.0.0",
      "--workflow=CI",
      "--workflow-runs=runs.json",
    );
  }
  const target = {
    kind: "url",
    provider: "test",
    url: `${await serve(scratch, {})}tier.json`,
    expect: { json: { steps: "array" } },
  };
  writeJson(join(scratch, "targets.json"), {
    schemaVersion: 1,
    targets: times(5, (index) => ({ id: `t${index}`, ...target })),
  });
  writeJson(join(scratch, "tier.json"), {
    schemaVersion: 1,
    steps: times(10, (index) => ({ id: `s${index}`, command: ["true"] })),
  });
  add("live, 5 targets", scratch, "live", "targets.json");
  add("tier, 10 steps", scratch, "tier", "tier.json");
  add("references", scratch, "references", `${repository}fixtures/references.json`, "--today=2027-06-01");
  for (const [name, runs] of Object.entries(await alternate(rounds, contenders)))
    console.log(
      `  ${name.padEnd(34)}${spread(
        runs.map((run) => run.ms),
        " ms",
      )}`,
    );
}
