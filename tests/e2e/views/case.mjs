// summary.md, junit.xml and samples.csv. What a page or a command says stays text in each.
import assert from "node:assert/strict";
import { XMLParser, XMLValidator } from "fast-xml-parser";

const HOSTILE = '</failure><img src=x> `@team` [a](b) | ]]> & "q" \u001b[2J\n::error::x';

export default {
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
