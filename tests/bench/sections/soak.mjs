// 2,000 samples in one run: the driver's and the browser's memory, open descriptors and the timings, by quarter.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeJson, writeSmallPages } from "../small-pages.mjs";
import { framegate, median, readJson } from "../timing.mjs";

export const optIn = true;
const SAMPLES = 2000;

const statusOf = (pid) => readFileSync(`/proc/${pid}/status`, "utf8");
const megabytes = (pid) => Number(/VmRSS:\s*(\d+)/.exec(statusOf(pid))?.[1] ?? 0) / 1024;

/** With all its descendants. */
function treeMegabytes(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((total, child) => total + treeMegabytes(child), megabytes(pid));
  } catch {
    return 0;
  }
}

export default async function ({ scratch }) {
  const defaults = { measurementRuns: SAMPLES, viewport: [640, 420] };
  writeJson(join(scratch, "framegate.json"), {
    schemaVersion: 2,
    id: "soak",
    defaults,
    scenarios: writeSmallPages(scratch, 1),
  });
  const child = spawn(framegate, ["run"], { cwd: scratch, stdio: ["ignore", "ignore", "pipe"] });
  child.stderr.on("data", (text) => {
    const sample = Number(/sample (\d+)/.exec(text)?.[1]);
    if (sample % (SAMPLES / 4) !== 0 && sample !== 50) return;
    const [own, descriptors] = [megabytes(child.pid), readdirSync(`/proc/${child.pid}/fd`).length];
    console.log(
      `sample ${sample}: driver ${own.toFixed(1)} MB, ${descriptors} descriptors; browser ${(treeMegabytes(child.pid) - own).toFixed(0)} MB`,
    );
  });
  await once(child, "close");
  const times = readJson(join(scratch, "framegate-artifact/report.json")).scenarios[0].samples.map(
    ({ metrics }) => metrics.firstVisibleMs,
  );
  const quarters = [0, 1, 2, 3].map((index) =>
    median(times.slice((index * SAMPLES) / 4, ((index + 1) * SAMPLES) / 4)).toFixed(1),
  );
  console.log(`exit ${child.exitCode}; firstVisibleMs by quarter: ${quarters.join(", ")}`);
}
