// The shipped journeys, one warm-up and five samples each.
import { join } from "node:path";
import { sameBrowser } from "../browser.mjs";
import { alternate, compare, framegate, readJson, sum, timed } from "../timing.mjs";

export default async function ({ scratch, rounds = 5 }) {
  const browser = await sameBrowser(scratch);
  const peer = (library) => async () => {
    const run = await timed([
      "node",
      "tests/bench/peers/journeys.mjs",
      library,
      "fixtures/corpus.json",
      browser.path,
      JSON.stringify(browser.flags),
    ]);
    return { ...run, ...JSON.parse(run.stdout) };
  };
  const results = await alternate(rounds, {
    async framegate() {
      // Six loads too: the exact pass and five samples. The first is taken to be as much work as the others.
      const run = await timed([
        framegate,
        "run",
        "fixtures/corpus.json",
        "--tag",
        "core",
        "--warmups",
        "0",
        "--samples",
        "5",
        "--output",
        join(scratch, "out"),
      ]);
      const samples = readJson(join(scratch, "out/report.json")).scenarios.flatMap((scenario) => scenario.samples);
      return {
        ...run,
        pagesMs: (6 / 5) * sum(samples.map(({ metrics }) => metrics.settledMs + metrics.interactionLatencyMs)),
      };
    },
    Playwright: peer("playwright"),
    Puppeteer: peer("puppeteer"),
    "the floor: a bare client": peer("bare"),
  });
  compare("the whole run", results, (run) => run.ms);
  compare("the pages' own work", results, (run) => run.pagesMs);
  compare("time outside the pages' work", results, (run) => run.ms - run.pagesMs);
  compare("peak memory of the driver", results, (run) => run.peakMb, " MB");
  compare("the whole run over the pages' own work", results, (run) => run.ms / run.pagesMs, "x");
}
