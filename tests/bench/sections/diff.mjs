// Two screenshots of the shipped map compared, as a whole process that writes the diff image.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { writeJson } from "../small-pages.mjs";
import { alternate, compare, framegate, readJson, repository, timed } from "../timing.mjs";

const binaries = `${repository}tests/bench/node_modules`;
const platform = `linux-${process.arch}`;

async function screenshots(scratch, viewport, deviceScaleFactor) {
  const [flagship] = readJson(`${repository}fixtures/corpus.json`).scenarios;
  const restyle = (selector) => ({
    evaluate: `document.querySelector("${selector}").style.filter = "hue-rotate(40deg)"`,
  });
  const steps = [{ snapshot: "base" }, restyle("header"), { snapshot: "few" }, restyle("canvas"), { snapshot: "many" }];
  writeJson(join(scratch, "framegate.json"), {
    schemaVersion: 2,
    id: "diff",
    root: `${repository}pages`,
    mounts: { "/vendor/": `${repository}node_modules`, "/data/": `${repository}fixtures/data` },
    scenarios: [{ ...flagship, steps, viewport, deviceScaleFactor }],
  });
  await timed([framegate, "run", "--quick"], { cwd: scratch, codes: [1] });
  const { snapshots } = readJson(join(scratch, "framegate-artifact/report.json")).scenarios[0].samples[0].evidence;
  return snapshots.map(({ path }) => join(scratch, "framegate-artifact", path));
}

/** The same pixels as most libraries would save them: with alpha, adaptive filters and the best compression. */
function resaved(path) {
  writeFileSync(`${path}.png`, PNG.sync.write(PNG.sync.read(readFileSync(path))));
  return `${path}.png`;
}

/** The median of a few runs, by hyperfine: starting a process from Node would add 3 ms to every contender. */
async function timedClosely(scratch, command, code) {
  const json = join(scratch, "hyperfine.json");
  const line = command.map((word) => `'${word}'`).join(" ");
  await timed([
    "hyperfine",
    "--shell=none",
    "--ignore-failure",
    "--warmup=5",
    "--runs=15",
    "--export-json",
    json,
    line,
  ]);
  const [result] = readJson(json).results;
  assert.deepEqual([...new Set(result.exit_codes)], [code]);
  return { ms: result.median * 1000 };
}

export default async function ({ scratch, rounds = 5 }) {
  const out = join(scratch, "out.png");
  for (const [size, viewport, scale] of [
    ["1280x800", [1280, 800], 1],
    ["3840x2160", [1920, 1080], 2],
  ]) {
    const [base, few, many] = await screenshots(scratch, viewport, scale);
    for (const [title, ...files] of [
      ["few changes", base, few],
      ["many changes", base, many],
      ["few changes, saved by pngjs", resaved(base), resaved(few)],
    ]) {
      const peerWords = [...files, out, "--threshold", "0"];
      const results = await alternate(rounds, {
        framegate: () => timedClosely(scratch, [framegate, "diff", ...files, out], 1),
        odiff: () => timedClosely(scratch, [`${binaries}/@odiff/${platform}/odiff`, ...peerWords], 22),
        blazediff: () => timedClosely(scratch, [`${binaries}/@blazediff/bin-${platform}/blazediff`, ...peerWords], 1),
        "the floor: decoding alone": () => timedClosely(scratch, [framegate, "diff", files[0], files[0]], 0),
      });
      compare(`${size}, ${title}`, results, (run) => run.ms);
    }
  }
}
