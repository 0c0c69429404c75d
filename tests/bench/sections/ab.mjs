// The time to a verdict, beside tachometer with its defaults and tuned to the same question: a limit of 5%.
import { join } from "node:path";
import { sameBrowser } from "../browser.mjs";
import { mapPage, timedAb, writeMapBuilds } from "../builds.mjs";
import { peerFlags } from "../peers/common.mjs";
import { serve } from "../peers/serve.mjs";
import { spin, writeJson, writeSmallPages } from "../small-pages.mjs";
import { alternate, compare, readJson, repository, timed } from "../timing.mjs";

const TUNED = { sampleSize: 10, autoSampleConditions: ["5%"], timeout: 2 };

function report(title, results) {
  compare(title, results, (run) => run.ms / 1000, " s");
  for (const [name, runs] of Object.entries(results))
    console.log(`    ${name} said: ${runs.map((run) => run.says).join("; ")}`);
}

export default async function ({ scratch, rounds = 1 }) {
  const { path, flags } = await sameBrowser(scratch);
  const browser = {
    name: "chrome",
    headless: true,
    binary: path,
    addArguments: peerFlags(flags),
    windowSize: { width: 1280, height: 800 },
  };
  const tachometer = async (urls, tuning) => {
    writeJson(join(scratch, "tachometer.json"), {
      ...tuning,
      benchmarks: urls.map((url) => ({ name: url, url, browser, measurement: "global" })),
    });
    const command = [
      "node",
      `${repository}tests/bench/node_modules/tachometer/bin/tach.js`,
      "--config",
      "tachometer.json",
      "--json-file",
      "result.json",
    ];
    const run = await timed(command, { cwd: scratch, detached: true }); // it leaves its browser behind
    const [, { differences, samples }] = readJson(join(scratch, "result.json")).benchmarks;
    const { low, high } = differences[0].percentChange;
    return { ...run, says: `${low.toFixed(1)}% to ${high.toFixed(1)}%, ${samples.length} pairs` };
  };

  await writeMapBuilds(scratch);
  const base = await serve(scratch, { ...readJson(join(scratch, "framegate.json")), root: "." });
  for (const [title, candidate] of [
    ["MapLibre, 10% slower", "slower"],
    ["MapLibre, unchanged", "same"],
  ]) {
    const urls = ["old", candidate].map((build) => `${base}${build}/${mapPage}`);
    report(
      title,
      await alternate(rounds, {
        framegate: () => timedAb(scratch, "old", candidate, "--measure-identical"),
        "tachometer, tuned": () => tachometer(urls, TUNED),
        "tachometer, defaults": () => tachometer(urls, {}),
      }),
    );
  }

  const scenarios = writeSmallPages(join(scratch, "before"), 20, () => spin(150));
  writeSmallPages(join(scratch, "after"), 20, (index) => spin(index ? 150 : 170));
  writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "twenty", scenarios });
  const urls = scenarios.flatMap(({ page }) => [`${base}before/${page}`, `${base}after/${page}`]);
  report(
    "20 scenarios, of which one is 10% slower",
    await alternate(rounds, {
      framegate: () => timedAb(scratch, "before", "after"),
      // It would go on until every one of its 780 pairings is resolved, so it is stopped at its least sample.
      "tachometer, 10 samples": () => tachometer(urls, { sampleSize: 10, timeout: 0 }),
    }),
  );
}
