// The time to a verdict, beside tachometer tuned to the same question: a limit of 5%.
import { join } from "node:path";
import { mapPage, timedAb, writeMapBuilds } from "../builds.mjs";
import { serve } from "../peers/serve.mjs";
import { openTachometer, reportVerdicts } from "../peers/tachometer.mjs";
import { alternate, readJson } from "../timing.mjs";

const TUNED = { sampleSize: 10, autoSampleConditions: ["5%"], timeout: 2 };

export default async function ({ scratch, rounds = 1 }) {
  const tachometer = await openTachometer(scratch);
  console.log(`one load takes ${(await writeMapBuilds(scratch)).toFixed(0)} ms`);
  const base = await serve(scratch, { ...readJson(join(scratch, "framegate.json")), root: "." });
  for (const [title, candidate, times = 1] of [
    ["MapLibre, more script work", "busier"],
    ["MapLibre, 10% slower", "slower", 3], // the pairs that this needs vary severalfold
    ["MapLibre, equivalent", "same"],
  ]) {
    const urls = ["old", candidate].map((build) => `${base}${build}/${mapPage}`);
    reportVerdicts(
      title,
      await alternate(rounds * times, {
        framegate: () => timedAb(scratch, "old", candidate),
        "tachometer, tuned": () => tachometer(urls, TUNED),
      }),
    );
  }
}
