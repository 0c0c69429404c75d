// framegate trend, on copies of one real report with other figures.
import assert from "node:assert/strict";

const commit = (day) => `${day}`.padStart(10, "0").padEnd(40, "f");

/** Writes a run for each day. `edit` gets the day and the report, and gives the metrics; an exact one is in an array. */
async function history(t, days, edit) {
  t.corpus({ command: ["true"] });
  const { report } = await t.run(["run"]);
  return Array.from({ length: days }, (_, day) => {
    const copy = {
      ...structuredClone(report),
      gitCommit: commit(day),
      generatedAt: new Date(Date.UTC(2027, 0, 1 + day)).toISOString(),
    };
    const summaries = Object.entries(edit(day, copy)).map(([name, value]) => [
      name,
      Array.isArray(value) ? { median: value[0], unit: "count", source: "exact-pass" } : { median: value, unit: "ms" },
    ]);
    copy.scenarios[0].summary = Object.fromEntries(summaries);
    t.write({ [`day${day}/report.json`]: copy });
    return `day${day}`;
  }).reverse();
}

const trend = (t, ...args) => t.start(["trend", ...args]).ended;

export default {
  async "a step and a creep are named with their run and commit, and times stay within a runner class"(t) {
    const runs = await history(t, 24, (day, report) => {
      report.environment.cpuModel = day % 2 ? "Slow" : "Fast";
      return {
        drawCalls: [day < 9 ? 80 : 160],
        scriptWork: [Math.round(1e6 * 1.04 ** Math.max(0, day - 14))],
        requests: [5],
        settledMs: (day % 2 ? 900 : 300) + (day % 3),
        firstVisibleMs: (day % 2 && day > 12 ? 100 : 200) + (day % 3),
      };
    });
    const { stdout } = (await trend(t, ...runs)).passes(
      /^24 runs from 2027-01-01 to 2027-01-24, on 2 runner classes/,
      /worse: s: drawCalls stepped from 80 to 160 \(\+100%\)\n {2}at day9 \(commit 0000000009, 2027-01-10\), after day8 /,
      /worse: s: scriptWork crept from 1,000,000 to 1,423,312 \(\+42%\)\n {2}over 9 runs, beginning at day15 \(commit 0000000015/,
      /better: s: firstVisibleMs stepped .*\n {2}at day13 .*, after day11 .*, on runner class 2/,
      /unchanged: requests 5/,
    );
    assert.equal(stdout.match(/^(worse|better)/gm).length, 3);
    const page = t.read("framegate-trend/trend.html");
    assert.deepEqual([page.match(/<svg/g).length, page.match(/<polyline/g).length], [4, 6]);
    for (const [, id] of page.matchAll(/href="#(.*?)"/g)) assert.ok(page.includes(`id="${id}"`), id);
    assert.doesNotMatch((await trend(t, ...runs, "--metric", "draw*")).passes(/drawCalls/).stdout, /scriptWork/);
    (await trend(t, ...runs, "--only", "nothing")).exits(2, /select no value/);
  },

  async "what cannot be compared is kept apart or left out, and said so"(t) {
    const runs = await history(t, 6, (day, { scenarios: [scenario] }) => {
      scenario.id = "<script>\u001b[2J";
      scenario.invariants.passed = day !== 1;
      if (day > 2) scenario.sha256 = "redefined";
      return { drawCalls: [day === 1 ? 1 : day > 2 ? 500 : 80] };
    });
    const { stdout } = (await trend(t, ...runs, "day0/report.json", "gone", "--output", "plots")).passes(
      /^6 runs/,
      /No step or creep/,
      /left out: 1 run in which it was broken/,
      /skipped: there is no artifact gone/,
      /skipped: day0\/report.json is a copy of another/,
    );
    for (const text of ["<script", "\u001b"]) assert.ok(!t.read("plots/trend.html").includes(text));
    assert.ok(!stdout.includes("\u001b"));
    (await trend(t, "gone")).exits(2, /nothing to show: there is no artifact gone/);
  },
};
