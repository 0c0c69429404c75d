// Copies of the shipped pages for the benchmarks of ab, with a delay put into one.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { finished } from "./peers/common.mjs";
import { spin, writeJson } from "./small-pages.mjs";
import { framegate, readJson, repository, timed } from "./timing.mjs";

const [{ id, page, ready }] = readJson(`${repository}fixtures/corpus.json`).scenarios;
export const mapPage = page;

/** A copy of the shipped pages, in which the map's page runs this script first. */
export function writeBuild(scratch, name, before = "") {
  cpSync(`${repository}pages`, join(scratch, name), { recursive: true });
  const script = `<script>${before} ${finished(ready)}.then((ms) => { window.tachometerResult = ms; })</script>`;
  const path = join(scratch, name, page);
  writeFileSync(path, readFileSync(path, "utf8").replace("</title>", `</title>${script}`));
}

/** A corpus of the map's page with these steps, of which ab gates one metric. */
export function writeMapCorpus(scratch, steps, metric) {
  symlinkSync(`${repository}node_modules`, join(scratch, "vendor"));
  symlinkSync(`${repository}fixtures/data`, join(scratch, "data"));
  writeJson(join(scratch, "budgets.json"), {
    schemaVersion: 2,
    scenarios: { [id]: { settledMs: { failure: 1e9 } } },
    ab: { metrics: [metric] },
  });
  const mounts = { "/vendor/": "vendor", "/data/": "data", "/shared/": "old/shared" };
  writeJson(join(scratch, "framegate.json"), {
    schemaVersion: 2,
    id,
    root: "old",
    mounts,
    budgets: "budgets.json",
    scenarios: [{ id, page, ready, steps }],
  });
}

/** What `run` takes for each further timed sample of the folder's corpus. */
export async function timeOfALoad(cwd) {
  const run = (samples) => timed([framegate, "run", "--samples", samples], { cwd });
  const [one, nine] = [await run("1"), await run("9")];
  return (nine.ms - one.ms) / 8;
}

/** About 10% of the page's load, as script that the exact pass counts. */
const MORE_WORK = "{ let sum = 0; for (let i = 0; i < 2e7; i++) sum += i % 7; window.sum = sum; }";

/**
 * Makes builds of the MapLibre page's load: `old`, `same` (in other bytes), `slower` (by 10% on the clock) and `busier`
 * (in script work), with a corpus that gates settledMs alone. Gives the time that a run takes for each further load.
 */
export async function writeMapBuilds(scratch) {
  writeMapCorpus(scratch, [], "settledMs");
  writeBuild(scratch, "old");
  writeBuild(scratch, "same", "/* other bytes */");
  writeBuild(scratch, "busier", MORE_WORK);
  const loadMs = await timeOfALoad(scratch);
  const { settledMs } = readJson(join(scratch, "framegate-artifact/report.json")).scenarios[0].summary;
  writeBuild(scratch, "slower", spin(settledMs.median / 10));
  return loadMs;
}

/** Runs ab, and gives the first gated change of the scenario that matters. */
export async function timedAb(scratch, old, candidate, ...options) {
  const run = await timed([framegate, "ab", old, candidate, ...options], { cwd: scratch, codes: [0, 1, 4] });
  const changes = readJson(join(scratch, "framegate-artifact/report.json")).scenarios.flatMap((scenario) =>
    Object.values(scenario.changes ?? {}),
  );
  const gated = changes.filter((change) => change.gated);
  if (!gated.length) return { ...run, says: `exit ${run.code}, from the exact pass` };
  const { verdict, percent, pairs } =
    gated.find((change) => change.verdict === "slower") ??
    gated.find((change) => change.verdict === "unsure") ??
    gated[0];
  return { ...run, verdict, pairs, says: `${verdict}, ${percent.toFixed(1)}%, ${pairs} pairs` };
}
