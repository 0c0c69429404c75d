// How often ab is right, for real: on a quiet machine, and beside a busy process.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { timedAb } from "../builds.mjs";
import { spin, writeJson, writeSmallPages } from "../small-pages.mjs";
import { framegate, median, readJson, spread, timed } from "../timing.mjs";

export const optIn = true;

export default async function ({ scratch, rounds = 30 }) {
  const [scenario] = writeSmallPages(join(scratch, "old"), 1, () => spin(100));
  writeJson(join(scratch, "framegate.json"), {
    schemaVersion: 2,
    id: "rates",
    root: "old",
    defaults: { viewport: [640, 420] },
    scenarios: [scenario],
  });
  for (const machine of ["quiet", "busy"]) {
    const neighbour = machine === "busy" && spawn("sh", ["-c", "while :; do :; done"], { timeout: 3_600_000 });
    await timed([framegate, "run", "--samples", "20"], { cwd: scratch });
    const { median: ms, coefficientOfVariation } = readJson(join(scratch, "framegate-artifact/report.json"))
      .scenarios[0].summary.settledMs;
    writeSmallPages(join(scratch, "slower"), 1, () => spin(100 + ms / 10));
    console.log(
      `${machine}: a page of ${ms.toFixed(0)} ms, with a CV of ${(100 * coefficientOfVariation).toFixed(1)}%`,
    );
    for (const [title, candidate] of [
      ["unchanged", "old"],
      ["10% slower", "slower"],
    ]) {
      const runs = [];
      for (let round = 1; round <= rounds; round++)
        runs.push(await timedAb(scratch, "old", candidate, "--measure-identical", "--seed", `${round}`));
      const counts = [...new Set(runs.map((run) => run.verdict))].map(
        (verdict) => `${verdict} ${runs.filter((run) => run.verdict === verdict).length}`,
      );
      console.log(
        `  ${title}: ${counts.join(", ")}; ${median(runs.map((run) => run.pairs))} pairs; ${spread(
          runs.map((run) => run.ms / 1000),
          " s",
        )}`,
      );
    }
    if (neighbour) neighbour.kill();
  }
}
