// The terminal, summary.md, junit.xml and samples.csv. What a page or a command says stays text in each.
import assert from "node:assert/strict";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { pageWith } from "../../support/trial.mjs";

const HOSTILE = '</failure><img src=x> `@team` [a](b) | ]]> & "q" \u001b[2J\n::error::x';

const FINDINGS = [
  { kind: "count", text: "rows rose by 1 to 2" },
  { kind: "resource", text: "/app.js changed (+9 bytes)" },
];

/** Makes the views of a failing and a passing scenario, each with these keys. `merge` keeps them as they are. */
async function viewsWith(t, keys) {
  t.corpus([
    { id: "bad", command: ["false"] },
    { id: "good", command: ["true"] },
  ]);
  const { report } = await t.run(["run", "--shard", "1/1", "--output", "shard"]);
  for (const scenario of report.scenarios) Object.assign(scenario, keys);
  t.write({ "shard/report.json": report });
  return (await t.run(["merge", "shard", "--output", "merged"])).exits(1);
}

export default {
  async "a scenario in trouble leads with its causes, in five lines"(t) {
    const causes = [HOSTILE, "two", "three", "four", "five", "six"];
    const run = await viewsWith(t, { causes, findings: FINDINGS });
    const [bad] = run.stdout.split("\n\n");
    assert.match(bad, /^failure +bad\n {2}cause: <\/failure>.*\n +two\n +three\n +four\n +and 4 more in report.html\n/);
    assert.doesNotMatch(bad, /five|app\.js/);
    assert.equal(run.stdout.match(/cause:/g).length, 1);
    assert.ok(!run.stdout.includes("\u001b"));
    assert.match(run.stdout, /^failure: 1 scenario failed, 1 passed$/m);

    const [shown, folded] = run.file("summary.md").split(/<\/?details>/);
    assert.match(shown, /\*\*`bad`\*\*\n\n(- \*\*Cause:\*\* .*\n){4}- ❌/);
    assert.doesNotMatch(shown.replace(/(`+).*?[^`]\1(?!`)/g, ""), /<img|@team|\]\(/);
    assert.deepEqual(folded.match(/(?<=- `).*(?=`)/g), ["five", "six", ...FINDINGS.map(({ text }) => text)]);
    assert.match(run.file("junit.xml"), /">cause: &lt;\/failure&gt;.*\ncause: two/);
  },

  async "without a cause, the files that changed are named"(t) {
    const run = await viewsWith(t, { findings: FINDINGS });
    assert.match(run.stdout, /^failure +bad\n(.+\n)+ {2}what changed:\n +rows rose.*\n +\/app\.js changed/);
    assert.match(run.file("summary.md"), /- \*\*Changed:\*\* `\/app\.js changed.*<details>.*rows rose/s);
  },

  async "counts of the exact pass are labelled, and kept apart from timed samples"(t) {
    t.write({
      "index.html": pageWith("draw()"),
      "budgets.json": { schemaVersion: 2, scenarios: { s: { drawCalls: { failure: 5 } } } },
    });
    t.corpus({ measurementRuns: 2 });
    const draws = (run) => run.file("samples.csv").match(/^.*,drawCalls,\d+/gm);
    const run = (await t.run(["run", "--budgets", "budgets.json"])).passes(
      /median of 2/,
      /drawCalls +1 +exact pass +fails past 5/,
      /exact pass: .*vertices/,
    );
    assert.match(run.file("summary.md"), /`drawCalls` \(exact pass\) \|.*\n/);
    assert.doesNotMatch(run.file("summary.md"), /Ms` \(exact/);
    assert.deepEqual(draws(run), [
      "s,new,exact-1,true,drawCalls,1",
      "s,new,1,false,drawCalls,1",
      "s,new,2,false,drawCalls,1",
    ]);
    assert.deepEqual(draws(await t.run(["run", "--quick"])), ["s,new,exact-1,true,drawCalls,1"]);
  },

  async "each view carries the verdict, and keeps text as text"(t) {
    const result = JSON.stringify({ metrics: { "=cmd|x,Ms": 5 } });
    t.write({ "result.json": result, hostile: HOSTILE, "summary.txt": "before\n" });
    t.corpus([
      { id: "good", command: ["cat", "result.json"], measurementRuns: 2 },
      { id: "bad", command: ["sh", "-c", "cat hostile >&2; exit 1"] },
      { id: "other", command: ["true"] },
    ]);
    const run = (await t.run(["run", "--only", "*d"], { env: { GITHUB_STEP_SUMMARY: t.path("summary.txt") } })).exits(
      1,
    );
    assert.ok(!run.stdout.includes("\u001b") && !/^\s*::/m.test(run.text));

    const markdown = run.file("summary.md");
    assert.match(markdown, /^## ❌ framegate: failure/);
    assert.doesNotMatch(markdown.replace(/(`+).*?[^`]\1(?!`)/g, ""), /<img|@team|\]\(/);
    assert.equal(t.read("summary.txt"), `before\n${markdown}\n`);

    assert.equal(XMLValidator.validate(run.file("junit.xml")), true);
    const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(
      run.file("junit.xml"),
    ).testsuites;
    assert.deepEqual([testsuite.tests, testsuite.failures, testsuite.skipped], ["4", "1", "1"]);
    assert.ok(testsuite.testcase.find(({ name }) => name === "bad").failure.message.includes("</failure><img src=x>"));

    const rows = run.file("samples.csv").split("\r\n");
    assert.equal(rows[0], "scenario,side,sample,counted,metric,value");
    assert.equal(rows[4], 'good,new,2,true,"\'=cmd|x,Ms",5');
  },

  async "a summary of hundreds of failures still fits a comment"(t) {
    t.write({ long: "x".repeat(900) });
    t.corpus(
      Array.from({ length: 200 }, (_item, index) => ({ id: `s${index}`, command: ["sh", "-c", "cat long; exit 1"] })),
    );
    const markdown = (await t.run(["run"])).exits(1).file("summary.md");
    assert.ok(markdown.length < 65_536 && markdown.includes("cut short"));
  },
};
