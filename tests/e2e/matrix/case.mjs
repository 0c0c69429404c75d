// A scenario's matrix, through the commands that know scenarios by their ids.
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

const ids = ({ report }) => report.scenarios.map(({ id }) => id);
const [LIGHT, DARK] = ["map.colorScheme-light", "map.colorScheme-dark"];

function themedPage(t, darkShade) {
  t.write({ "index.html": pageWith(`draw(matchMedia("(prefers-color-scheme: dark)").matches ? ${darkShade} : 0)`) });
}

export default {
  async "each combination has its own image and budget, and is repeated alone"(t) {
    themedPage(t, 0.5);
    const matrix = { colorScheme: ["light", "dark"] };
    t.corpus({ id: "map", matrix, steps: [{ snapshot: "start" }] }, { budgets: "budgets.json" });
    const bounds = { drawCalls: { failure: 1 } };
    t.write({ "budgets.json": { schemaVersion: 3, scenarios: { [LIGHT]: bounds, [DARK]: bounds } } });
    assert.deepEqual(ids((await t.run(["run", "--quick"])).exits(1)), [LIGHT, DARK]);
    (await t.run(["approve", "framegate-artifact", "--only", "map"])).passes(/scheme-light/i, /scheme-dark/i);
    themedPage(t, 0.8);
    const { report } = (await t.run(["run", "--quick", "--output", "ci"])).exits(1);
    const failures = report.evaluation.items.filter(({ level }) => level === "failure");
    assert.deepEqual(
      failures.map(({ scenarioId }) => scenarioId),
      [DARK],
    );
    assert.deepEqual(ids((await t.run(["repro", "ci"])).exits(1)), [DARK]);
  },

  async "--only and shards take combinations like any scenario"(t) {
    const matrix = { deviceScaleFactor: [1, 1.5], network: { fast: null, slow: { latencyMs: 50 } } };
    t.corpus([
      { id: "a", command: ["true"], matrix },
      { id: "b", command: ["true"], matrix: { viewport: [[320, 200]], timezone: ["Asia/Tokyo"] } },
    ]);
    const all = ["1.network-fast", "1.network-slow", "1.5.network-fast", "1.5.network-slow"].map(
      (rest) => `a.deviceScaleFactor-${rest}`,
    );
    assert.deepEqual(ids(await t.run(["run", "--only", "a"])), all);
    assert.deepEqual(ids(await t.run(["run", "--only", "*-slow"])), [all[1], all[3]]);
    for (const shard of [1, 2]) (await t.run(["run", "--shard", `${shard}/2`, "--output", `s${shard}`])).passes();
    const merged = (await t.run(["merge", "s1", "s2"])).passes();
    assert.deepEqual(ids(merged).sort(), [...all, "b.viewport-320x200.timezone-Asia_Tokyo"].sort());
  },

  async "a matrix that cannot be meant is refused with its place"(t) {
    const many = Array.from({ length: 17 }, (_, index) => 100 + index);
    for (const [scenario, pattern] of [
      [{ matrix: {} }, /scenarios\[0\]\.matrix: expected settings/],
      [{ matrix: { colourScheme: ["dark"] } }, /matrix\.colourScheme: unknown key; .* "colorScheme"/],
      [{ matrix: { colorScheme: "dark" } }, /matrix\.colorScheme: expected a list of values/],
      [{ matrix: { colorScheme: ["dark", "dim"] } }, /matrix\.colorScheme: expected one of/],
      [{ matrix: { locale: ["de", "de"] } }, /matrix\.locale: two values have the name "de"/],
      [{ matrix: { network: [{ latencyMs: 1 }] } }, /matrix\.network: value 1 needs a name/],
      [{ locale: "fr", matrix: { locale: ["de"] } }, /matrix\.locale: the scenario has this key too/],
      [{ matrix: { quietMs: many, timeoutMs: many } }, /at most 256 combinations/],
      [{ matrix: { touch: [true, false] }, steps: [{ tap: [1, 1] }] }, /matrix\.touch: a tap step needs/],
      [[{ matrix: { touch: [true] } }, { id: "s.touch-true" }], /"s\.touch-true" is given twice/],
    ]) {
      t.corpus(scenario);
      (await t.run(["run"])).exits(2, pattern);
    }
  },
};
