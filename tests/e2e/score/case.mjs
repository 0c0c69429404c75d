// `score`, with real runners and with records that are wrong in each way. tests/unit/score.c has its arithmetic.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { assertValid } from "../../support/outcome.mjs";
import { pageWith, repository } from "../../support/trial.mjs";

const SIZES = { CORE: 52, REGRESSION: 1, FUNCTIONALITY: 12, ERROR: 22 };
const names = Object.entries(SIZES).flatMap(([name, size]) => Array(size).fill(name));
const TAP = `${names.map((name, index) => `ok ${index + 1} - ${name}\n`).join("")}1..${names.length}\n`;
const SUITE = {
  id: "all",
  command: "cat all.tap",
  format: "tap",
  categories: Object.fromEntries(names.map((name) => [name, name])),
};
const QUALITY = {
  provenance: { source: "cat", measured: true },
  coverage: [{ command: "cat lcov.info" }],
  code: [{ command: ["cp", "code.json", "{output}"] }],
};
const TARGET = { name: "decode/decodeMs", unit: "ms", maxMean: 20 };
const mocha = (name, format, reporter) => ({
  format,
  command: `node ${repository}/tests/node_modules/${name}/bin/mocha.js runners/mocha.spec.cjs --reporter ${reporter}`,
});
// mocha-junit-reporter does not load under mocha 12, so the package named mocha is 11.
const MOCHA_SUITES = [
  mocha("mocha-12", "tap", "tap"),
  mocha("mocha-12", "junit", "xunit"),
  mocha("mocha", "junit", "mocha-junit-reporter -O mochaFile={output}"),
  mocha("mocha", "junit", "mocha-junit-reporter -O includePending=true -O mochaFile={output}"),
  mocha("mocha-12", "tap", "tap -O tapVersion=13"),
];
const facts = (complexity) => ({
  functions: [{ name: "f", complexity, maintainability: 80 }],
  files: [{ name: "a", lines: 100, duplicatedLines: 3 }],
});

async function score(t, plan = {}, files = {}, ...args) {
  t.corpus({ id: "decode", command: ["cat", "metrics.json"] });
  t.write({
    "all.tap": TAP,
    "lcov.info":
      "TN:\r\nSF:a.c\r\nDA:1,1\r\nDA:2,0\r\nLF:2\r\nLH:0\r\nend_of_record\r\nSF:a.c\r\nDA:2,5\r\nend_of_record\r\n",
    "code.json": facts(2),
    "metrics.json": '{"metrics": {"decodeMs": 10, "tilesPerSecond": 500, "heapBytes": 3e6}}',
    "plan.json": {
      schemaVersion: 1,
      id: "p",
      suites: [SUITE],
      benchmarks: [{ id: "b", corpus: "framegate.json" }],
      targets: [TARGET],
      quality: QUALITY,
      ...plan,
    },
    ...files,
  });
  const run = await t.run(["score", "plan.json", ...args]);
  if (run.code > 1) return run;
  assert.equal(t.read("framegate-score/score.json"), run.stdout);
  assertValid("score", JSON.parse(run.stdout));
  return Object.assign(run, { score: JSON.parse(run.stdout) });
}

/** How many tests a real runner's suite adds, how many of them pass, and the names of the others. */
async function count(t, suite) {
  const run = (await score(t, { suites: [SUITE, { id: "real", category: "REGRESSION", ...suite }] })).exits(
    1,
    /failed +REGRESSION/,
  );
  const { total, passed, not_passed } = run.score.behavioral.categories.REGRESSION;
  return { counts: [total - 1, passed - 1], others: not_passed.join("\n") };
}

async function assertUnscored(t, cases) {
  for (const [plan, files, pattern] of cases) {
    const run = (await score(t, plan, files)).exits(1, pattern);
    assert.deepEqual([run.score.status, run.score.combined_score], ["fail", null]);
  }
}

export default {
  async "a package that meets everything scores 100, in each unit"(t) {
    const targets = [
      TARGET,
      { name: "tilesPerSecond", unit: "ops/sec", minMean: 500 },
      { name: "b/decode/heapBytes", unit: "MB", maxMean: 3 },
    ];
    const { score: found } = (await score(t, { targets })).passes(/score: passed/);
    assert.deepEqual(
      [found.combined_score, found.status, found.regressions, found.code_quality.coverage],
      [100, "pass", [], 100],
    );
    assert.deepEqual(
      found.performance.targets.map(({ mean, samples }) => [mean, samples]),
      [
        [10, 30],
        [500, 30],
        [3, 30],
      ],
    );
  },

  async "node:test's TAP and JUnit give the same counts"(t) {
    for (const format of ["tap", "junit"]) {
      const { counts, others } = await count(t, {
        format,
        command: `node --test --test-reporter=${format} runners/node.test.mjs runners/bare.test.mjs`,
      });
      for (const name of ["group > fails", "group > is skipped", "group > is to do", "times out", "bare.test.mjs"])
        assert.ok(others.includes(name), `${name} in ${others}`);
      assert.deepEqual(counts, [8, 3]);
    }
  },

  async "a group or a file that is broken or skipped cannot hide its tests"(t) {
    const real = (format) => ({
      suites: [
        SUITE,
        {
          id: "real",
          format,
          command: `node --test --test-reporter=${format} runners/node.test.mjs b.mjs > '{output}'`,
          category: "CORE",
          categories: { "old bugs > *": "REGRESSION" },
        },
      ],
    });
    const file = (script) => ({ "b.mjs": `import { after, describe, it } from "node:test"; ${script}` });
    await assertUnscored(t, [
      [real("tap"), file('describe("old bugs", () => { throw 1 })'), /"old bugs" failed outside its tests/],
      [
        real("tap"),
        file('describe("old bugs", () => { after(() => { throw 1 }); it("a", () => {}) })'),
        /"old bugs" failed outside/,
      ],
      [real("tap"), file('await import("./missing.mjs")'), /b.mjs" failed outside its tests/],
      [real("tap"), file('describe("old bugs", () => {})'), /the pattern "old bugs > \*" takes no test/],
      [real("junit"), file('describe("old bugs", () => {})'), /groups that were empty/],
    ]);
    (await score(t, real("tap"), file('describe.skip("old bugs", () => it("a"))'))).exits(
      1,
      /failed +REGRESSION: 1 of 2/,
    );
  },

  async "Vitest's nested TAP, flat TAP and JUnit give the same counts"(t) {
    for (const reporter of ["tap", "tap-flat", "junit"]) {
      const command = [
        `${repository}/tests/node_modules/.bin/vitest`,
        "run",
        "--globals",
        "--no-cache",
        `--reporter=${reporter}`,
        ...(reporter === "junit" ? ["--outputFile={output}"] : []),
        "vitest.spec",
      ];
      const { counts, others } = await count(t, { format: reporter.split("-")[0], command });
      assert.deepEqual(counts, [6, 2], reporter);
      assert.match(others, /group > fails$/m);
    }
  },

  async "mocha's reporters give the same counts, with each test in its group"(t) {
    for (const suite of MOCHA_SUITES) assert.deepEqual((await count(t, suite)).counts, [7, 3], suite.command);
    for (const suite of MOCHA_SUITES.filter(({ format }) => format === "junit")) {
      const real = { ...suite, id: "real", category: "CORE", categories: { "group > *": "REGRESSION" } };
      (await score(t, { suites: [SUITE, real] })).exits(1, /failed +REGRESSION: 2 of 5/);
    }
  },

  async "a mocha hook that throws cannot hide its tests"(t) {
    const hooks = ["before", "beforeEach", "afterEach", "after TITLE=tidy"];
    const broken = (suite, hook) => ({
      ...suite,
      id: "real",
      category: "CORE",
      command: `HOOK=${hook} ${suite.command}`,
    });
    await assertUnscored(
      t,
      MOCHA_SUITES.slice(0, 3).flatMap((suite) =>
        hooks.map((hook) => [{ suites: [SUITE, broken(suite, hook)] }, {}, /" hook.* failed outside the tests/]),
      ),
    );
  },

  async "a classname names a group only where it adds to the suite and the test"(t) {
    const failed = (name, classname) => `<testcase name="${name}" classname="${classname}"><failure/></testcase>`;
    const cases = [failed("a", "maps.Tiles"), failed("b", "run"), failed("group c", "c")].join("");
    t.write({ "r.xml": `<testsuites><testsuite name="run">${cases}</testsuite></testsuites>` });
    const { others } = await count(t, { format: "junit", command: "cat r.xml" });
    assert.equal(others, "run > maps.Tiles > a\nrun > b\nrun > group c");
  },

  async "cmocka's TAP and XML give the same counts, over two groups"(t) {
    execFileSync("cc", ["runners/groups.c", "-lcmocka", "-o", "groups"], { cwd: t.folder });
    for (const [format, variables] of [
      ["tap", "TAP"],
      ["junit", "XML"],
      ["junit", "XML CMOCKA_XML_FILE={output}"],
    ])
      assert.deepEqual(
        (await count(t, { format, command: `CMOCKA_MESSAGE_OUTPUT=${variables} ./groups` })).counts,
        [4, 2],
        variables,
      );
  },

  async "a corpus's scenarios are tests, and c8's lcov is read"(t) {
    const scenarios = ["good", "bad"].map((id) => ({ id, page: `${id}.html`, warmupRuns: 0, measurementRuns: 1 }));
    t.write({
      "pages.json": { schemaVersion: 2, id: "pages", scenarios },
      "good.html": pageWith("draw()"),
      "bad.html": pageWith("draw(); console.error('x')"),
      "half.mjs": "export function unused() {\n  return 1;\n}\nunused.name;\n",
      "half.test.mjs": 'import "./half.mjs";\n',
    });
    assert.deepEqual(await count(t, { corpus: "pages.json" }), { counts: [2, 1], others: "bad" });
    assert.ok(t.exists("framegate-score/suites/real/report.html"));
    const command = `${repository}/tests/node_modules/.bin/c8 --reporter=lcovonly node half.test.mjs`;
    const run = (
      await score(t, { quality: { ...QUALITY, coverage: [{ command, file: "coverage/lcov.info" }] } })
    ).exits(1, /failed +coverage/);
    const hits = t.read("coverage/lcov.info").match(/^DA:.*/gm);
    assert.equal(
      run.score.code_quality.coverage,
      (100 * hits.filter((line) => !line.endsWith(",0")).length) / hits.length,
    );
  },

  async "partial, stale, empty and undersized suites get no score"(t) {
    const suite = (more) => ({ suites: [{ ...SUITE, ...more }] });
    const xml = (text) => [suite({ format: "junit" }), { "all.tap": text }];
    await assertUnscored(t, [
      [{}, { "all.tap": TAP.replace(/1\.\.\d+/, "") }, /there is no plan/],
      [{}, { "all.tap": TAP.replace("ok 87 - ERROR\n", "") }, /87 tests were planned, and 86/],
      [{}, { "all.tap": TAP.replace("ok 2 ", "ok 1 ") }, /test 1 stands where test 2 should/],
      [{}, { "all.tap": `${TAP}  ---\nBail out!\n` }, /bailed out/],
      [{}, { "all.tap": `  not ok 1 - inner\n${TAP}` }, /four spaces/],
      [suite({ command: "cat all.tap; kill -SEGV $$" }), { "all.tap": `not ${TAP}` }, /killed by signal 11/],
      [...xml('<testsuite name="s"><testcase/><error/></testsuite>'), /"s" failed outside its tests/],
      [...xml('<testsuites tests="50"><testsuite><testcase/></testsuite></testsuites>'), /declares 50 tests/],
      [...xml('<testsuites skipped="1"><testsuite tests="2"/></testsuites>'), /declares 2 tests, and has 1/],
      [{}, { "all.tap": `${TAP}Bail out!\n` }, /its output:89: .*bailed out/],
      [{}, { "all.tap": "1..0\n" }, /it has 0 tests/],
      [{}, { "all.tap": TAP.replace("CORE", "ERROR") }, /CORE: it has 51 tests, and needs at least 52/],
      [suite({ categories: { ...SUITE.categories, REGRESSION: "ERROR" } }), {}, /REGRESSION: it has 0 tests/],
      [{}, { "all.tap": TAP.replace("CORE", "stray") }, /"stray" has no category/],
      [{ confidence: 99 }, {}, /needs at least 89/],
      [suite({ minTests: 88 }), {}, /it has 87 tests, and needs at least 88/],
      [
        suite({ command: "cat all.tap; exit 1" }),
        { "all.tap": TAP.replace("CORE", "CORE # SKIP") },
        /reports no failed test, but .* exited with status 1/,
      ],
      [suite({ command: "cat all.tap; sleep 600", timeoutSeconds: 1 }), {}, /did not end within 1000 ms/],
      [suite({ command: "chmod 600 all.tap", file: "all.tap" }), {}, /did not write all.tap/],
      [...xml('<testsuite tests="60" failures="0"/>'), /declares 60 tests, and has 0/],
      [...xml('<testsuites>\n<testcase name="CORE"/>'), /its output:2: this is not whole JUnit/],
      [...xml('<!DOCTYPE a [<!ENTITY b "c">]><testsuite/>'), /DOCTYPE/],
      [...xml("<testsuite>".repeat(100)), /limit of 64 levels/],
    ]);
  },

  async "placeholder quality and a broken benchmark get no score"(t) {
    await assertUnscored(t, [
      [{}, { "lcov.info": "SF:a\nLH:10\nend_of_record\n" }, /covers no line/],
      [{}, { "lcov.info": "SF:a\nDA:1,1\n" }, /end_of_record is missing/],
      [{}, { "lcov.info": "SF:a\nDA:1,x\n" }, /:2: .*expected DA/],
      [{}, { "lcov.info": "SF:a\nDA:1,1\nLF:100\nend_of_record\n" }, /fewer DA lines/],
      [{}, { "metrics.json": '{"metrics": {"decodeMs": 0}}' }, /is no measurement/],
      [{}, { "code.json": { complexity: 1 } }, /\$\.complexity: unknown key/],
      [{}, { "code.json": { files: facts(1).files } }, /gave no function/],
      [{}, { "code.json": facts(0) }, /complexity: expected a number from 1/],
      [{ quality: { ...QUALITY, code: [{ command: "cat code.json; false" }] } }, {}, /exited with status 1/],
      [{}, { "metrics.json": '{"invariants": {"right": false}}' }, /decode failed: .*right is false/],
    ]);
  },

  async "a bad plan is refused"(t) {
    const twice = ["a", "b"].map((id) => ({ id, corpus: "framegate.json" }));
    for (const [plan, pattern] of [
      [{ suites: [{ ...SUITE, passed: 87 }] }, /suites\[0\]\.passed: unknown key/],
      [{ quality: { ...QUALITY, provenance: { source: "a guess", measured: false } } }, /must be measured/],
      [{ quality: { ...QUALITY, coverage: [{ file: "lcov.info" }] } }, /results from elsewhere/],
      [{ quality: undefined }, /"quality" is missing/],
      [{ benchmarks: [{ ...twice[0], samples: 29 }] }, /from 30/],
      [{ benchmarks: [] }, /benchmarks: at least one/],
      [{ targets: [{ name: "decodeMs", unit: "ms" }] }, /give maxMean or minMean/],
      [{ targets: [{ ...TARGET, unit: "MB" }] }, /exactly one metric in MB, and names 0/],
      [{ benchmarks: twice }, /names 2/],
    ])
      (await score(t, plan)).exits(2, /plan\.json/, pattern);
  },

  async "without a benchmark there is no score, and only --strict fails that"(t) {
    const plan = { benchmarks: undefined, targets: undefined };
    const { status, combined_score, performance } = (await score(t, plan)).passes().score;
    assert.deepEqual([status, combined_score, performance], ["not_measured", null, null]);
    (await score(t, plan, {}, "--strict")).exits(1);
  },

  async "regressions are found against a stored score"(t) {
    t.write({ "old.json": (await score(t)).stdout });
    const files = { "metrics.json": '{"metrics": {"decodeMs": 10.6}}', "code.json": facts(3) };
    const { regressions, performance } = (await score(t, {}, files, "--baseline", "old.json")).exits(
      1,
      /a high regression/,
    ).score;
    assert.deepEqual(
      regressions.map(({ metric, severity }) => `${metric} ${severity}`),
      ["decode/decodeMs medium", "mean_complexity high"],
    );
    assert.equal(performance.score, 75);
    (await score(t, { targets: [{ ...TARGET, name: "decodeMs" }] }, files, "--baseline", "old.json")).exits(
      1,
      /6% worse than the baseline/,
    );
    (await score(t, {}, files, "--baseline", "framegate-score")).exits(2, /would replace its baseline/);
    assert.ok(t.exists("framegate-score/score.json"));
    (await score(t, { id: "another" }, {}, "--baseline", "old.json")).exits(2, /a score of "p"/);
    assert.ok(!t.exists("framegate-score/score.json"), "a run that did not finish leaves no verdict");
  },
};
