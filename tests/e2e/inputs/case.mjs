// Targets, corpora and options: what is accepted, and how the rest is refused before a browser starts.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { assertValid } from "../../support/outcome.mjs";
import { pageWith, repository } from "../../support/trial.mjs";

const NO_BROWSER = { env: { CHROME_PATH: "/nowhere" } };
const corpusWith = (scenario, more) => ({
  schemaVersion: 2,
  id: "c",
  scenarios: [{ id: "s", page: "p.html", ...scenario }],
  ...more,
});
const stepped = (...steps) => corpusWith({ steps });

async function refuses(t, name, cases, args = []) {
  for (const [contents, pattern] of cases) {
    t.write({ [name]: contents });
    (await t.run(["run", ...args], NO_BROWSER)).exits(2, pattern, new RegExp(name));
  }
  assert.ok(!t.exists("framegate-artifact/report.json"));
}

export default {
  async "an HTML file with a query, and a folder, need no corpus"(t) {
    const page = pageWith('draw(); if (!location.search) console.error("no query")');
    t.write({ "my site/a map.html": page, "my site/index.html": page, "my site/draw.js": t.read("draw.js") });
    const run = (await t.run(["run", "my site/a map.html?city=3"])).passes(/no budget file/, /a-map: sample 5 of 5/);
    assert.equal(run.scenario.samples.length, 5);
    assert.equal(new Set(run.scenario.samples.map(({ evidence }) => evidence.screenshot.pixelSha256)).size, 1);
    assert.equal(run.report.methodology.crossSdkComparable, false);
    assertValid("corpus", JSON.parse(run.file("corpus.json")));
    (await t.run(["run", "my site"])).failsWith(/no query/);
  },

  async "a bad corpus is refused with its file, place and cause"(t) {
    await refuses(t, "framegate.json", [
      ["", /:1:1: the file is empty/],
      ['{\n  "id": "c",\n}', /:3:1: JSON allows no comma/],
      ['{\n  // note\n  "id": "c"}', /:2:3: JSON has no comments/],
      ['{"id": "c"} x', /:1:13: this is not valid JSON/],
      [Buffer.from('{"id": "\xe9"}', "latin1"), /:1:9: this is not UTF-8/],
      ['{"id": "a", "id": "b"}', /\$\.id: this key is given twice/],
      ["[".repeat(100_000), /nested too deeply/],
      [`"${"x".repeat(17 << 20)}"`, /larger than the limit of 16 MB/],
      [corpusWith({}, { schemaVersion: 3 }), /\$\.schemaVersion: expected 2, found 3/],
      [corpusWith({ redy: "x" }), /\$\.scenarios\[0\]\.redy: unknown key; the nearest valid key is "ready"/],
      [corpusWith({ page: undefined }), /either "page" or "command"/],
      [corpusWith({ id: "../x" }), /\.id: use up to 100 letters/],
      [corpusWith({ measurementRuns: 0 }), /from 1 to 100000, found 0/],
      [corpusWith({ measurementRuns: "5" }), /expected a whole number, found a string/],
      [corpusWith({ clock: "2025-02-30T12:00:00Z" }), /clock: expected a moment/],
      [corpusWith({ viewport: [800] }), /expected 2 items, found 1/],
      [corpusWith({ allowErrors: ["*"] }), /matches everything/],
      [corpusWith({}, { scenarios: [] }), /\$\.scenarios: at least one/],
      [corpusWith({}, { root: "absent" }), /no folder absent/],
      [corpusWith({}, { allowHosts: ["https://a.test"] }), /leave out the scheme/],
      [
        corpusWith(
          {},
          {
            scenarios: [
              { id: "a", page: "x" },
              { id: "a", page: "y" },
            ],
          },
        ),
        /scenarios: the name "a" is given twice/,
      ],
      [stepped({ clik: [1, 2] }), /steps\[0\]\.clik: .* "click"/],
      [stepped({ click: [1, 2], equals: 3 }), /steps\[0\]\.equals: this does not go with "click"/],
      [stepped({ drag: [1, 2] }), /a drag step needs "to"/],
      [stepped({ key: `${"Alt+".repeat(1e6)}Return` }), /unknown key; use one character/],
      [stepped({ snapshot: "a" }, { snapshot: "a" }), /step 2: the name .* is taken/],
    ]);
  },

  async "a bad budget file is refused too"(t) {
    t.write({ "framegate.json": corpusWith({}, { budgets: "limits.json" }) });
    const budgets = (s) => ({ schemaVersion: 2, scenarios: { s } });
    await refuses(t, "limits.json", [
      [budgets({ settledMs: { warnig: 1 } }), /\$\.scenarios\.s\.settledMs\.warnig: .* "warning"/],
      [budgets({ settledMs: {} }), /could never fail/],
      [budgets({ settledMs: { warning: 9, failure: 1 } }), /lies beyond the failure bound/],
      [budgets({ failure: 1 }), /directly under the name of a metric/],
    ]);
  },

  async "each file is refused past its limit, before it is read"(t) {
    const huge = (name, megabytes) => {
      t.write({ [name]: "" });
      truncateSync(t.path(name), megabytes * 2 ** 20 + 1);
      return new RegExp(`${name}: it is larger than the limit of ${megabytes} MB`);
    };
    for (const [scenario, args, pattern] of [
      [{ replay: "a.har" }, ["run"], huge("a.har", 512)],
      [{ storageState: "state" }, ["run"], huge("state", 16)],
      [{}, ["compare", "old", "old"], huge("old/report.json", 512)],
      [{}, ["diff", "a.png", "a.png"], huge("a.png", 512)],
      [{}, ["tier", "plan"], huge("plan", 16)],
      [{}, ["release", "lineage", "v1", "--workflow=CI", "--workflow-runs=runs"], huge("runs", 64)],
    ]) {
      t.write({ "framegate.json": corpusWith(scenario) });
      (await t.run(args, NO_BROWSER)).exits(2, pattern);
    }
    t.write({
      "framegate.json": corpusWith({ storageState: "state" }),
      state: { cookies: Array(3301).fill({ name: "a", value: "b" }) },
    });
    (await t.run(["run"], NO_BROWSER)).exits(2, /state: \$\.cookies: at most 3300/);
  },

  async "bad usage exits 2"(t) {
    (await t.run(["run"])).exits(2, /no framegate.json here/);
    t.write({ "framegate.json": corpusWith() });
    for (const [args, pattern] of [
      [["rnu"], /the nearest is "run"/],
      [["run", "--sample", "3"], /the nearest is --samples/],
      [["run", "--samples", "x"], /whole number from 1/],
      [["run", "--output"], /needs a value/],
      [["run", "a", "b"], /usage/],
      [["run", "absent.html"], /no file or folder absent.html/],
      [["run", "--only", "x*"], /selects no scenario. The corpus has: s/],
    ])
      (await t.run(args, NO_BROWSER)).exits(2, pattern);
    assert.doesNotMatch((await t.run(["--help"])).passes(/Start here:\n {2}init/).stdout, /^ {2}(live|tier)/m);
    (await t.run(["--help", "--all"])).passes(/^ {2}live/m, /^ {2}tier/m);
    (await t.run(["run", "--help"])).passes(/--samples N/);
  },

  async "the corpus's hash follows the work and its data, and nothing else"(t) {
    const hashOf = async (contents) => {
      t.write({ "framegate.json": contents });
      return (await t.run(["run"])).passes().report.corpus.sha256;
    };
    const corpus = { schemaVersion: 2, id: "c", data: ["data"], scenarios: [{ id: "é", command: ["true"] }] };
    t.write({ "data/a.json": "1" });
    const hash = await hashOf(corpus);
    const restated = { $comment: "x", ...corpus, scenarios: [{ command: ["true"], id: "é", measurementRuns: 2 }] };
    assert.equal(await hashOf(`\ufeff${JSON.stringify(restated, null, "\t").replaceAll("\n", "\r\n")}`), hash);
    assert.notEqual(await hashOf({ ...corpus, scenarios: [{ id: "é", command: ["true", "x"] }] }), hash);
    t.write({ "data/a.json": "2" });
    assert.notEqual(await hashOf(corpus), hash);
  },

  async "the published schemas are the program's"(t) {
    for (const format of (await t.run(["schema"])).stdout.trim().split("\n"))
      assert.equal(
        (await t.run(["schema", format])).stdout,
        readFileSync(join(repository, `docs/schemas/${format}.schema.json`), "utf8"),
      );
  },
};
