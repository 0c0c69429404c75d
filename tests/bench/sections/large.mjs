// run --quick, approve, compare and trend on a large bundle, on many snapshots and on a million points.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSite } from "../../e2e/maps/site.mjs";
import { writeJson } from "../small-pages.mjs";
import { framegate, readJson, timed } from "../timing.mjs";

export const optIn = true;

/** 1,280 modules of 60 functions, of which a tenth run, in front of a MapLibre app. */
function writeBundle(folder, isNew) {
  const modules = join(folder, "modules");
  mkdirSync(modules, { recursive: true });
  const names = Array.from({ length: 1280 }, (_, module) => {
    const functions = Array.from({ length: 60 }, (_, index) => {
      const rounds = isNew && module === 500 && !index ? 2e7 : index + 2;
      return `function step${index}(sum) { for (let i = 0; i < ${rounds}; i++) sum += i % ${module + 2}; return sum; }`;
    });
    writeFileSync(join(modules, `m${module}.js`), `export default [${functions.join(",\n")}];`);
    return `m${module}`;
  });
  const imports = names.map((name) => `import ${name} from "../modules/${name}.js";`).join("\n");
  const use = `window.sums = [${names}].map((all) => all.map((step, index) => (index % 10 ? step : step(0))));`;
  buildSite(folder, "maplibre", [["import ", `${imports}\n${use}\nimport `]]);
}

function writePoints(folder, isNew) {
  const layer = `new Points({ id: "million", radiusUnits: "pixels", getRadius: 0.5, getFillColor: [${isNew ? 200 : 0}, 0, 90],
    data: Array.from({ length: 1e6 }, (_, i) => [13.4 + 0.03 * Math.sin(i * 0.37), 52.5 + 0.01 * Math.sin(i * 1.13)]), getPosition: (at) => at }),`;
  buildSite(folder, "deck", [
    ["import ", 'import { ScatterplotLayer as Points } from "@deck.gl/layers";\nimport '],
    ["layers: [", `layers: [${layer}`],
  ]);
}

const view = (index) => [
  `v${index}`,
  { center: [13.4 + 0.02 * Math.cos(index * 2.4), 52.5 + 0.012 * Math.sin(index * 2.4)], zoom: 13 + (index % 7) * 0.3 },
];
const INPUTS = {
  "a large bundle": { write: writeBundle, steps: [{ snapshot: "loaded" }] },
  "200 snapshots": {
    write: (folder, isNew) =>
      buildSite(folder, "maplibre", isNew ? [['"line-width": ', '"line-blur": 3, "line-width": ']] : []),
    steps: [{ tour: Object.fromEntries(Array.from({ length: 200 }, (_, index) => view(index))) }],
  },
  "a million points": { write: writePoints, steps: [{ snapshot: "loaded" }] },
};

async function measure(cwd, { write, steps }) {
  write(join(cwd, "old"), false);
  write(join(cwd, "new"), true);
  const megabytes = (name) => (statSync(join(cwd, "old", name)).size / 1e6).toFixed(1);
  console.log(`  the script has ${megabytes("app.js")} MB, and its source map ${megabytes("app.js.map")} MB`);
  const corpus = (root) =>
    writeJson(join(cwd, "framegate.json"), {
      schemaVersion: 2,
      id: "large",
      root,
      defaults: { timeoutMs: 120000 },
      scenarios: [{ id: "s", page: "index.html", steps }],
    });
  const time = async (title, code, words) => {
    const run = await timed([framegate, ...words.split(" ")], { cwd, codes: [code] });
    console.log(
      `  ${title.padEnd(40)}${(run.ms / 1000).toFixed(2).padStart(7)} s${run.peakMb ? `${run.peakMb.toFixed(0).padStart(6)} MB` : ""}`,
    );
  };
  corpus("old");
  await time("run --quick, nothing approved", 1, "run --quick");
  await time("approve", 0, "approve");
  await time("run --quick", 0, "run --quick --output runs/1");
  corpus("new");
  await time("run --quick --baseline, changed", 1, "run --quick --baseline runs/1 --output runs/2");
  console.log(`    ${readJson(join(cwd, "runs/2/report.json")).scenarios[0].causes[0]}`);
  await time("compare", 1, "compare runs/1 runs/2");
  await time("trend", 0, "trend runs/1 runs/2");
}

export default async function ({ scratch }) {
  for (const [index, [name, input]] of Object.entries(INPUTS).entries()) {
    console.log(name);
    await measure(join(scratch, `${index}`), input);
  }
}
