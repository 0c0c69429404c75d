// `compare` with all its views, on the shipped MapLibre scenario repeated: 100 and 1,000 scenarios of 30 samples.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { writeJson } from "../small-pages.mjs";
import { alternate, compare, framegate, readJson, runFlagship, timed } from "../timing.mjs";

export default async function ({ scratch, rounds = 3 }) {
  const seed = join(scratch, "seed");
  await runFlagship(seed, "--samples", "3");
  const [report, budgets] = ["report.json", "budgets.json"].map((name) => readJson(join(seed, name)));
  const [scenario] = report.scenarios;
  const contender = (count) => {
    const folder = join(scratch, `${count}`);
    const ids = Array.from({ length: count }, (_id, index) => `s${index}`);
    const samples = Array.from({ length: 30 }, (_sample, index) => scenario.samples[index % 3]);
    const summary = Object.fromEntries(
      Object.entries(scenario.summary).map(([name, figures]) => [name, { ...figures, count: 30 }]),
    );
    cpSync(seed, folder, { recursive: true });
    writeJson(join(folder, "report.json"), {
      ...report,
      scenarios: ids.map((id) => ({ ...scenario, id, samples, summary })),
    });
    writeJson(join(folder, "budgets.json"), {
      ...budgets,
      scenarios: Object.fromEntries(ids.map((id) => [id, budgets.scenarios[scenario.id]])),
    });
    return () => timed([framegate, "compare", folder, folder, "--output", join(scratch, "out")]);
  };
  const results = await alternate(rounds, { "100 scenarios": contender(100), "1,000 scenarios": contender(1000) });
  compare("the whole command", results, (run) => run.ms);
  compare("peak memory", results, (run) => run.peakMb, " MB");
}
