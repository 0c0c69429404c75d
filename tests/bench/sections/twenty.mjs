// The time to a verdict on 20 scenarios of which one changed, beside tachometer.
import { join } from "node:path";
import { timedAb } from "../builds.mjs";
import { serve } from "../peers/serve.mjs";
import { openTachometer, reportVerdicts } from "../peers/tachometer.mjs";
import { spin, writeJson, writeSmallPages } from "../small-pages.mjs";
import { alternate } from "../timing.mjs";

export default async function ({ scratch, rounds = 1 }) {
  const tachometer = await openTachometer(scratch);
  const base = await serve(scratch, {});
  const scenarios = writeSmallPages(join(scratch, "before"), 20, () => spin(150));
  writeSmallPages(join(scratch, "after"), 20, (index) => spin(index ? 150 : 170));
  writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "twenty", scenarios });
  const urls = scenarios.flatMap(({ page }) => [`${base}before/${page}`, `${base}after/${page}`]);
  reportVerdicts(
    "20 scenarios, of which one is 10% slower",
    await alternate(rounds, {
      framegate: () => timedAb(scratch, "before", "after"),
      // It would go on until every one of its 780 pairings is resolved, so it is stopped at its least sample.
      "tachometer, 10 samples": () => tachometer(urls, { sampleSize: 10, timeout: 0 }),
    }),
  );
}
