// tachometer on framegate's browser and flags.
import { join } from "node:path";
import { sameBrowser } from "../browser.mjs";
import { writeJson } from "../small-pages.mjs";
import { compare, readJson, repository, timed } from "../timing.mjs";
import { peerFlags } from "./common.mjs";

export function reportVerdicts(title, results) {
  compare(title, results, (run) => run.ms / 1000, " s");
  for (const [name, runs] of Object.entries(results))
    console.log(`    ${name} said: ${runs.map((run) => run.says).join("; ")}`);
}

/** Gives a function that times tachometer on some URLs. */
export async function openTachometer(scratch) {
  const { path, flags } = await sameBrowser(scratch);
  const browser = {
    name: "chrome",
    headless: true,
    binary: path,
    addArguments: peerFlags(flags),
    windowSize: { width: 1280, height: 800 },
  };
  return async (urls, tuning) => {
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
}
