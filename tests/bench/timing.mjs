// Timing whole processes, and printing comparisons.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const repository = join(import.meta.dirname, "../../");
export const framegate = `${repository}build/framegate`;
export const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * Gives the wall time, the output, and the process's own peak memory without its children's.
 * With `detached`, it ends whatever the process left running.
 */
export async function timed(command, { codes = [0], ...options } = {}) {
  const start = performance.now();
  const child = spawn(command[0], command.slice(1), { cwd: repository, timeout: 900_000, ...options });
  const result = { stdout: "", stderr: "", peakMb: 0 };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (data) => {
      result[name] += data;
    });
  const watch = setInterval(() => {
    try {
      result.peakMb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024;
    } catch {
      // It has just ended.
    }
  }, 100);
  const [code] = await once(child, options.detached ? "exit" : "close");
  clearInterval(watch);
  if (options.detached) spawnSync(`kill -s KILL -- -${child.pid}`, { shell: true });
  if (!codes.includes(code))
    throw new Error(`${command.join(" ")} exited with ${code}\n${result.stdout}${result.stderr}`);
  return { ...result, code, ms: performance.now() - start };
}

/** Runs the shipped MapLibre scenario, and leaves its artifact in `output`. */
export function runFlagship(output, ...options) {
  return timed([
    framegate,
    "run",
    "fixtures/corpus.json",
    "--only",
    "maplibre.flagship*",
    "--output",
    output,
    ...options,
  ]);
}

/** Runs each contender once a round, starting each round with another. Gives each one's results by name. */
export async function alternate(rounds, contenders) {
  const names = Object.keys(contenders);
  const results = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const name of names.map((_name, index) => names[(index + round) % names.length]))
      results[name].push(await contenders[name]());
  return results;
}

export function spread(values, unit) {
  const show = (value) => (Math.abs(value) >= 100 ? value.toFixed(0) : value.toPrecision(3));
  return `${show(median(values))}${unit} (${show(Math.min(...values))} to ${show(Math.max(...values))})`;
}

/** Prints one figure of every contender, and the ratio of each peer's to the first one's, round by round. */
export function compare(title, results, figure, unit = " ms") {
  console.log(title);
  const [ours] = Object.values(results);
  for (const [name, runs] of Object.entries(results)) {
    const ratios = runs.map((run, round) => figure(run) / figure(ours[round]));
    console.log(
      `  ${name.padEnd(28)}${spread(runs.map(figure), unit).padEnd(32)}${runs === ours ? "" : spread(ratios, "x")}`,
    );
  }
}
