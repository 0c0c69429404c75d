// Runs the unit tests and every tests/e2e/*/case.mjs, with the plain and the sanitized build.
// usage: node tests/run.mjs [--plain | --build=FOLDER] [--tap] [TEXT...]
// With texts, it runs only the tests whose name contains one of them.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { repository, Trial } from "./support/trial.mjs";

const CONCURRENCY = 2;
const words = process.argv.slice(2);
const filters = words.filter((word) => !word.startsWith("--"));
const onlyBuild = words.includes("--plain") ? "build" : words.find((word) => word.startsWith("--build="))?.slice(8);
const builds = onlyBuild ? [onlyBuild] : ["build", "build/sanitized"];
const isTap = words.includes("--tap");
const isWanted = (name) => !filters.length || filters.some((filter) => name.includes(filter));
const tally = { passed: 0, failed: 0 };

function record(name, problem, note = "") {
  tally[problem ? "failed" : "passed"]++;
  console.log(`${problem ? (isTap ? "not ok" : "FAILED") : "ok"} ${name}${note}`);
  if (problem) console.log(problem.replace(/^/gm, isTap ? "# " : "    "));
}

function runUnitTests(build) {
  const run = spawnSync(join(repository, build, "unit-tests"), {
    cwd: repository,
    encoding: "utf8",
    env: { ...process.env, CMOCKA_MESSAGE_OUTPUT: "TAP" },
  });
  const results = [...(run.stdout ?? "").matchAll(/^(not )?ok \d+ - (.*)\n((?:#(?! (?:not )?ok).*\n)*)/gm)];
  for (const [, failed, name, comment] of results) record(`${build}: unit: ${name}`, failed && (comment || "failed"));
  if (!results.length || (run.status !== 0 && !results.some(([, failed]) => failed)))
    record(`${build}: unit`, `${run.error ?? run.stderr}`);
}

async function findTests() {
  const tests = [];
  const cases = join(repository, "tests/e2e");
  for (const folder of readdirSync(cases).filter((name) => existsSync(join(cases, name, "case.mjs")))) {
    const module = await import(join(cases, folder, "case.mjs"));
    for (const build of module.plainOnly ? builds.filter((name) => name === "build") : builds)
      for (const [title, body] of Object.entries(module.default))
        tests.push({
          name: `${build}: ${folder}: ${title}`,
          folder: join(cases, folder),
          build,
          body,
          alone: module.alone,
        });
  }
  return tests.filter(({ name }) => isWanted(name));
}

async function drain(queue) {
  for (let test = queue.shift(); test; test = queue.shift()) {
    const trial = new Trial(test.folder, test.build);
    const start = Date.now();
    const problem = await Promise.resolve(trial)
      .then(test.body)
      .then(
        () => "",
        (error) => `${error.stack.split(/\n +at (?!.*case.mjs)/)[0].slice(0, 2000)}\n${trial.transcript}`,
      );
    await trial.close();
    record(test.name, problem, ` (${((Date.now() - start) / 1000).toFixed(1)} s)`);
  }
}

if (isWanted("unit")) builds.forEach(runUnitTests);
const tests = await findTests();
const shared = tests.filter((test) => !test.alone);
await Promise.all(Array.from({ length: CONCURRENCY }, () => drain(shared)));
// Cases that hold the driver's clock against the page's own need the machine to themselves.
await drain(tests.filter((test) => test.alone));

if (isTap) console.log(`1..${tally.passed + tally.failed}`);
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exit(tally.failed || !tally.passed ? 1 : 0);
