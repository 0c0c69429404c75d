// The reference preflight, on the shipped example and on changes to it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { chmodSync, rmSync, statSync } from "node:fs";
import { copyLab, editJson } from "../shipped/copy.mjs";

const CORPUS = "fixtures/references.json";
const FILE = "reference-report.json";
const METRES =
  '{"type":"FeatureCollection","features":[{"type":"Feature","geometry":{"coordinates":[[1,2],[9e5,6e6]]}}]}';
const check = (t, ...args) => t.run(["references", CORPUS, "--today", "2027-06-01", ...args]);
const failures = (t) => t.readValid(FILE, "reference-report").checks.filter(({ status }) => status === "failed");
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** Runs each edit of the corpus on its own. */
async function eachEdit(t, cases, verify) {
  copyLab(t);
  const original = t.read(CORPUS);
  for (const [edit, pattern] of cases) {
    t.write({ [CORPUS]: original });
    editJson(t, CORPUS, (corpus) => edit(corpus, corpus.references[0]));
    verify(await check(t), pattern);
  }
}

export default {
  async "the shipped example passes, ranks nothing, and shows what is unavailable"(t) {
    copyLab(t);
    (await check(t)).passes(/passed +maplibre: eligible/, /skipped +mapbox: unavailable/);
    const report = t.readValid(FILE, "reference-report");
    assert.deepEqual(
      [report.status, report.rankingPermitted, report.corpus.eligible, report.references.length],
      ["passed", false, 2, 5],
    );
    assert.equal(report.rankingWouldNeed.length, 6);
  },

  async "evidence holds through its review date, and no longer"(t) {
    copyLab(t);
    (await check(t, "--today", "2028-01-02")).passes();
    (await check(t, "--today", "2028-01-03")).exits(1, /mapbox: its evidence expired on 2028-01-02/);
    (await check(t, "--today", "2027-01-01")).exits(1, /retrieved in the future/);
    (await check(t, "--today", "2027-02-30")).exits(2, /--today takes a date/);
  },

  async "each breach of the contract fails it, alone"(t) {
    t.write({ "fixtures/terms.txt": "new terms", "fixtures/metres.json": METRES });
    await eachEdit(
      t,
      [
        [(corpus) => corpus.references.pop(), /CARTO must appear/],
        [(_, first) => Object.assign(first.package, { version: "6.0.0" }), /does not pin maplibre-gl 6.0.0/],
        [
          (_, first) => Object.assign(first.package, { integrity: `sha512-${"A".repeat(86)}==` }),
          /with that integrity/,
        ],
        [(_, first) => Object.assign(first.package, { name: "absent" }), /no such package/],
        [(_, first) => delete first.package, /needs a package/],
        [(corpus) => Object.assign(corpus.fixture, { sha256: sha256("") }), /town.geojson has changed/],
        [(corpus) => corpus.fixture.bytes++, /bytes, not/],
        [(corpus) => Object.assign(corpus.fixture, { path: "none" }), /cannot read none/],
        [
          (corpus) =>
            Object.assign(corpus.fixture, { path: "metres.json", bytes: METRES.length, sha256: sha256(METRES) }),
          /not a GeoJSON/,
        ],
        [(_, first) => Object.assign(first.licence, { sha256: sha256("") }), /LICENSE.txt has changed/],
        [(_, first) => Object.assign(first, { licence: first.terms }), /path and sha256 of its licence/],
        [
          (_, first) => Object.assign(first, { terms: { url: first.terms, path: "terms.txt", sha256: sha256("old") } }),
          /terms.txt has changed/,
        ],
        [(_, first) => first.tasks.push("labels"), /tasks are not exactly/],
        [(_, first) => Object.assign(first, { tasks: ["other"] }), /tasks are not exactly/],
        [(_, first) => Object.assign(first.review, { publication: "pending" }), /publication is not approved/],
        [(_, first) => Object.assign(first.review, { decision: "rejected" }), /use is not approved/],
        [(corpus) => Object.assign(corpus.source, { tree: "0".repeat(40) }), /not the pinned one/],
      ],
      (run, pattern) => {
        run.exits(1, pattern);
        assert.equal(failures(t).length, 1);
      },
    );
  },

  async "a corpus that is not whole, or holds a credential, is refused"(t) {
    await eachEdit(
      t,
      [
        [(corpus) => Object.assign(corpus, { ranking: true }), /\$\.ranking: unknown key/],
        [(corpus) => delete corpus.protocol.exclusions, /"exclusions" is missing/],
        [(corpus) => Object.assign(corpus.protocol, { network: "open" }), /loopback-only/],
        [(corpus) => Object.assign(corpus.protocol, { cacheStates: ["warm", "warm"] }), /"cold" and "warm"/],
        [(corpus) => Object.assign(corpus.fixture, { crs: "EPSG:3857" }), /EPSG:4326/],
        [(corpus) => delete corpus.references[2].reasons, /references\[2\]\.reasons/],
        [(_, first) => Object.assign(first.package, { version: "^6.0.0" }), /exact version/],
        [(_, first) => Object.assign(first.review, { by: " " }), /review\.by: a blank text/],
        [(_, first) => delete first.review.by, /"by" whom/],
        [(_, first) => Object.assign(first, { retrievedOn: "1/2/2027" }), /are dates/],
        [
          (_, first) => Object.assign(first, { terms: "https://a.test/?access_token=s3cr3t-value" }),
          /references\[0\]\.terms: this holds a credential/,
        ],
      ],
      (run, pattern) => assert.doesNotMatch(run.exits(2, pattern).text, /s3cr3t/),
    );
  },

  async "--source-tree bypasses only the tree's check, and --write changes only its bytes"(t) {
    const { git, commit } = copyLab(t);
    const old = git("rev-parse", "HEAD:pages");
    t.write({ "pages/new.txt": "" });
    (await check(t)).exits(1, /changes that are not committed/);
    commit("more");
    const tree = git("rev-parse", "HEAD:pages");
    const text = `\ufeff${t.read(CORPUS).replaceAll("\n", "\r\n").replace("An example", `ü ${old}`)}`;
    t.write({ [CORPUS]: text });
    assert.equal((await check(t, "--source-tree")).passes().stdout, `${tree}\n`);
    assert.equal((await check(t, "--source-tree", "--write", "--today", "2030-01-01")).exits(1, /expired/).stdout, "");
    assert.equal(t.read(CORPUS), text);
    (await check(t, "--write")).exits(2);
    chmodSync(t.path(CORPUS), 0o600);
    (await check(t, "--source-tree", "--write")).passes();
    assert.equal(statSync(t.path(CORPUS)).mode & 0o777, 0o600);
    assert.equal(t.read(CORPUS), text.replace(`"tree": "${old}`, `"tree": "${tree}`));
    (await check(t)).passes();
    rmSync(t.path(".git"), { recursive: true });
    (await check(t, "--source-tree")).exits(1, /not committed in a git checkout/);
  },

  async "only --refresh-terms connects, and it keeps no text and changes no decision"(t) {
    copyLab(t);
    const server = await t.serve(({ url }, response) =>
      response.writeHead({ "/terms": 301, "/gone": 404 }[url] ?? 200, { location: "/2027" }).end("the small print"),
    );
    editJson(t, CORPUS, ({ references }) => {
      for (const reference of references) {
        reference.terms = `${server.url}/terms`;
        reference.licence = {
          ...(reference.licence.path && reference.licence),
          url: `${server.url}/${reference.id === "carto" ? "gone" : "licence"}`,
        };
      }
    });
    const before = t.read(CORPUS);
    (await check(t)).passes();
    assert.equal(server.connections, 0);
    (await check(t, "--refresh-terms")).exits(1, /gone: HTTP 404/);
    const { links, corpus } = t.readValid(FILE, "reference-report");
    assert.deepEqual(links[1], { url: `${server.url}/terms`, status: 200, finalUrl: `${server.url}/2027` });
    assert.deepEqual([links.length, corpus.eligible, t.read(CORPUS)], [3, 2, before]);
    assert.doesNotMatch(t.read(FILE), /small print/);
  },
};
