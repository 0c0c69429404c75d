// ab with both builds open. The rule's error rates are simulated in the unit tests; here the differences are large.
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

const WARM = "steps.pick.warmLatencyMs";
const undo = [{ evaluate: "window.picked = false", until: "!window.picked" }];
const pick = { click: [50, 50], until: "window.picked", name: "pick", undo };

/** Each script runs on a click, and `clicks` counts those before it. */
function writeBuilds(t, oldScript, newScript, scenario = {}) {
  for (const [side, script] of Object.entries({ old: oldScript, new: newScript }))
    t.write({
      [`${side}/draw.js`]: t.read("draw.js"),
      [`${side}/index.html`]: pageWith(`draw(); let clicks = 0; window.side = "${side}";
        addEventListener("pointerdown", async () => { ${script}; clicks++; window.picked = true; });`),
    });
  t.write({ "b.json": { schemaVersion: 3, ab: { metrics: [WARM], limitPercent: 100 } } });
  t.corpus({ page: "index.html", steps: [pick], ...scenario }, { root: "old", budgets: "b.json" });
}

const ab = (t) => t.run(["ab", "old", "new", "--samples", "2"]);

export default {
  async "a click that is slower from the second on fails after two loads of each build, with the first click apart"(t) {
    writeBuilds(t, "", "if (clicks) await sleep(300)");
    const run = (await ab(t)).failsWith(/slower than the limit of .*steps\.pick\.warmLatencyMs went from/);
    const { changes, openPageTimes, baseline, samples, summary } = run.scenario;
    assert.equal(changes[WARM].pairs, 28);
    assert.ok(openPageTimes[WARM].values.every((ms) => ms >= 300) && baseline.summary[WARM].min < 300);
    assert.deepEqual([summary["steps.pick.coldLatencyMs"].count, baseline.openPageTimes[WARM].values.length], [2, 28]);
    assert.ok(summary["steps.pick.coldLatencyMs"].min < 300);
    assert.ok(samples.every(({ exact }) => exact));
    assert.doesNotMatch(run.text, /LatencyMs.*exact pass/);
    assert.equal(run.file("samples.csv").match(/^s,new,open-\d+,true,steps\.pick\.warmLatencyMs,/gm).length, 28);

    const later = await t.run(["run", "--quick", "--baseline", "framegate-artifact", "--output", "later"]);
    assert.doesNotMatch(later.messages().join(), /no longer measured/);
  },

  async "equivalent builds pass, and their loads are timed too"(t) {
    writeBuilds(t, "await sleep(30)", "await sleep(30)");
    const { changes, samples } = (await ab(t)).passes().scenario;
    assert.match(changes[WARM].verdict, /within-limit|same-work/);
    assert.deepEqual(
      samples.map((sample) => sample.pair),
      [1, 2],
    );
  },

  async "a click that breaks when it is taken again fails the new build, and is left to the loads in the old"(t) {
    const breaks = 'if (clicks) { console.error("picked twice"); return; }';
    writeBuilds(t, "", breaks);
    const run = (await ab(t)).failsWith(/picked twice/, /step 1 \(after its undo\): .*window\.picked/);
    assert.doesNotMatch(run.text, /look for a race/);
    assert.match((await t.run(["repro", "framegate-artifact"])).text, /was not retested.*picked twice/);
    writeBuilds(t, breaks, "");
    const { notMeasured, samples } = (await ab(t)).passes(
      /the old build cannot take it again: .*picked twice/,
    ).scenario;
    assert.deepEqual([notMeasured, samples.length], [[WARM], 2]);
  },

  async "an undo that does not undo is named"(t) {
    writeBuilds(t, "", "", { steps: [{ ...pick, undo: [{ evaluate: "0" }] }] });
    (await ab(t)).failsWith(/step 1 \(after its undo\): .*window\.picked.*before/);
  },

  async "a page that may never rest is not kept open"(t) {
    writeBuilds(t, "", "", { exact: false });
    (await ab(t)).passes(/timed only once in each load, because no exact pass shows that the page comes to rest/);
  },

  async "an undo needs an until and a step, and stands only in the journey itself"(t) {
    for (const [step, message] of [
      [{ ...pick, until: undefined }, /steps\[0\]\.undo: this goes with "until"/],
      [{ ...pick, undo: [] }, /steps\[0\]\.undo: there must be at least one step/],
      [{ ...pick, undo: [{ snapshot: "a" }] }, /steps\[0\]\.undo: .* a snapshot step cannot be among them/],
      [{ repeat: 4, steps: [pick] }, /steps\[0\]\.steps: .* a click step with "undo" cannot be among them/],
    ]) {
      t.corpus({ page: "index.html", steps: [step] });
      (await t.run(["run"])).exits(2, message);
    }
  },
};
