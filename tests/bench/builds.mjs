// Copies of the shipped pages for the benchmarks of ab, with a delay put into one.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { finished } from "./peers/common.mjs";
import { spin, writeJson } from "./small-pages.mjs";
import { framegate, readJson, repository, timed } from "./timing.mjs";

const [{ id, page, ready }] = readJson(`${repository}fixtures/corpus.json`).scenarios;
export const mapPage = page;

function writeBuild(scratch, name, delayMs) {
  cpSync(`${repository}pages`, join(scratch, name), { recursive: true });
  const script = `<script>${spin(delayMs)} ${finished(ready)}.then((ms) => { window.tachometerResult = ms; })</script>`;
  const path = join(scratch, name, page);
  writeFileSync(path, readFileSync(path, "utf8").replace("</title>", `</title>${script}`));
}

/** Makes the builds `old`, `same` and `slower` (by 10%) of the MapLibre page's load, and a corpus that gates settledMs alone. */
export async function writeMapBuilds(scratch) {
  symlinkSync(`${repository}node_modules`, join(scratch, "vendor"));
  symlinkSync(`${repository}fixtures/data`, join(scratch, "data"));
  writeJson(join(scratch, "budgets.json"), {
    schemaVersion: 2,
    scenarios: { [id]: { settledMs: { failure: 1e9 } } },
    ab: { metrics: ["settledMs"] },
  });
  const mounts = { "/vendor/": "vendor", "/data/": "data", "/shared/": "old/shared" };
  writeJson(join(scratch, "framegate.json"), {
    schemaVersion: 2,
    id,
    root: "old",
    mounts,
    budgets: "budgets.json",
    scenarios: [{ id, page, ready }],
  });
  for (const name of ["old", "same"]) writeBuild(scratch, name, 0);
  await timed([framegate, "run", "--samples", "9"], { cwd: scratch });
  writeBuild(
    scratch,
    "slower",
    readJson(join(scratch, "framegate-artifact/report.json")).scenarios[0].summary.settledMs.median / 10,
  );
}

/** Runs ab, and gives the first gated change of the scenario that matters. */
export async function timedAb(scratch, old, candidate, ...options) {
  const run = await timed([framegate, "ab", old, candidate, ...options], { cwd: scratch, codes: [0, 1] });
  const changes = readJson(join(scratch, "framegate-artifact/report.json")).scenarios.flatMap((scenario) =>
    Object.values(scenario.changes ?? {}),
  );
  const gated = changes.filter((change) => change.gated);
  const { verdict, percent, pairs } =
    gated.find((change) => change.verdict === "slower") ??
    gated.find((change) => change.verdict === "unsure") ??
    gated[0];
  return { ...run, verdict, pairs, says: `${verdict}, ${percent.toFixed(1)}%, ${pairs} pairs` };
}
