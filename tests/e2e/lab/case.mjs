// The offline lab, as it is and with faults put in from outside its pages.
import assert from "node:assert/strict";
import { assertValid } from "../../support/outcome.mjs";
import { copyLab, editJson, runOnce } from "../shipped/copy.mjs";

const LAB = "fixtures/lab.json";
const DATA = "fixtures/data/lab";
const OFFLINE = "offline.reload";
const REALTIME = "realtime.reconnect";

/** Runs one scenario, after `edit` has changed it or its data. */
function runEdited(t, id, edit) {
  copyLab(t);
  editJson(t, LAB, ({ scenarios }) => edit(scenarios.find((scenario) => scenario.id === id)));
  return runOnce(t, LAB, "--only", id);
}

/** Runs one scenario with a stored record changed just before the reload. `change` is a statement about `record`. */
function runWithRecord(t, id, database, key, change) {
  const evaluate = `import("/shared/storage.js").then(async ({ openStore }) => {
    const store = await openStore("${database}");
    const [record] = await store.read(["${key}"]);
    ${change};
    await store.write({ "${key}": record });
  })`;
  return runEdited(t, id, ({ steps }) => {
    const reload = steps.findIndex((step) => step.reload);
    steps.splice(reload, 0, { evaluate });
  });
}

const runAt = (t, clock) => runEdited(t, OFFLINE, (scenario) => Object.assign(scenario, { clock }));

function assertRecorded({ invariants }, expected) {
  for (const [name, value] of Object.entries(expected)) assert.equal(invariants.values[name], value, name);
}

/** The run failed by this invariant and no other, but for the `counts` that follow from it, and leaked nothing. */
function assertBroken(t, run, invariant, recorded, ...counts) {
  run.failsWith(new RegExp(`the invariant ${invariant} is false`), ...counts).hides(...privateValues(t));
  assertRecorded(run.scenario, recorded);
  assert.equal(run.scenario.sampleEvidence.status, "failed");
}

/** The session's token and scope, and every cursor that the lab's data holds. */
function privateValues(t) {
  const pages = Array.from({ length: 9 }, (_, page) => `assets/located/${page + 1}.json`);
  const text = [...pages, "docks/feed.json"].map((name) => t.read(`${DATA}/${name}`)).join();
  const cursors = Array.from(text.matchAll(/cursor\W+(\w+)/g), ([, cursor]) => cursor);
  assert.ok(cursors.length > 1000);
  return [...Object.values(JSON.parse(t.read(`${DATA}/session.json`))), ...cursors];
}

export default {
  async "the lab passes, and no cursor, scope or token reaches the artifact"(t) {
    copyLab(t);
    const run = (await runOnce(t, LAB)).passes().hides(...privateValues(t));
    const { sha256, ...counts } = run.report.references;
    assert.match(sha256, /^[0-9a-f]{64}$/);
    assert.deepEqual(counts, { id: "parcel-map", eligible: 2, unavailable: 3, notComparable: 0 });
    assertValid("corpus", JSON.parse(run.file("corpus.json")));
    const [located, plain, offline, realtime] = run.report.scenarios;
    assertRecorded(located, { features: 10_000, pages: 10, geometries: 10_000, cursorPresent: true });
    assertRecorded(plain, { features: 10_000, pages: 10, geometries: 0, cursorPresent: true });
    assertRecorded(offline, { offline: true, verified: 64, freshness: "fresh", ageMs: 120_000 });
    const { lane, status, freshness, timing, artifacts } = offline.sampleEvidence;
    assert.deepEqual([lane, status, freshness], ["fixture", "passed", { status: "fresh", ageMs: 120_000 }]);
    assert.equal(timing.ms, offline.summary[timing.metric].median);
    assert.equal(artifacts[0].sha256, offline.samples[0].evidence.screenshot.sha256);
    assertRecorded(realtime, { checkpointRestored: true, cursorPresent: true, retries: 1, ordering: "contiguous" });
    assertRecorded(realtime, { eventsApplied: 1000, duplicatesIgnored: 2, duplicatesApplied: 0 });
    for (const scenario of run.report.scenarios) assertRecorded(scenario, { credentialFree: true });
    for (const metric of ["stages.totalMs", "stages.firstPageMs", "stages.featuresPerSecond", "steps.loaded.heapBytes"])
      assert.ok(located.summary[metric].median > 0, metric);
  },

  async "the lab fails when what the references pin has drifted, but not when a review is due"(t) {
    const { commit } = copyLab(t);
    editJson(t, "fixtures/references.json", ({ references: [maplibre, deckgl] }) => {
      maplibre.review.nextReviewOn = "2020-01-01";
      maplibre.licence.sha256 = "0";
      deckgl.package.version = "9.0.0";
    });
    commit("drift", { "pages/new.txt": "", "fixtures/data/town.geojson": "{}" });
    (await runOnce(t, LAB, "--only", OFFLINE)).failsWith(
      /source: /,
      /fixture: /,
      /LICENSE.txt has changed/,
      /does not pin/,
    );
  },

  async "a pack is fresh at 300,000 ms"(t) {
    const run = (await runAt(t, "2025-01-01T12:03:00Z")).passes();
    assertRecorded(run.scenario, { freshness: "fresh", ageMs: 300_000 });
  },

  async "a stale pack fails"(t) {
    assertBroken(t, await runAt(t, "2025-01-01T12:03:01Z"), "fresh", { freshness: "stale", ageMs: 301_000 });
  },

  async "a corrupt resource fails"(t) {
    const run = await runWithRecord(t, OFFLINE, "field-pack", "sheet-20", "new Uint8Array(record)[100] ^= 1");
    assertBroken(t, run, "digestsMatch", { resources: 64, verified: 63 }, /verified.* saw 63/);
  },

  async "a gap in the sequence fails"(t) {
    const dropOne = ({ connections }) => connections[1].messages.splice(502, 1);
    const run = await runEdited(t, REALTIME, () => editJson(t, `${DATA}/docks/feed.json`, dropOne));
    assertBroken(t, run, "contiguous", { ordering: "gap", eventsApplied: 500 }, /eventsApplied.* saw 500/);
  },

  async "a duplicate that is applied fails"(t) {
    // A checkpoint whose position lags behind its contents lets the second replayed change through.
    const run = await runWithRecord(t, REALTIME, "dock-board", "checkpoint", "record.sequence--");
    assertBroken(t, run, "appliedOnce", { duplicatesApplied: 1, eventsApplied: 1001 }, /duplicatesIgnored.* saw 1/);
  },

  async "a checkpoint from another scope is not restored"(t) {
    const run = await runWithRecord(t, REALTIME, "dock-board", "checkpoint", 'record.audience = "another"');
    assertBroken(t, run, "checkpointRestored", { eventsApplied: 1000 });
  },
};
