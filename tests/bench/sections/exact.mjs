// Whether the exact pass repeats: 40 loads each of five unedited pages, half of them beside six busy processes.
// Each load is held against the page's first as its baseline.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { install } from "../../e2e/libraries/site.mjs";
import { buildSite } from "../../e2e/maps/site.mjs";
import { whileBusy } from "../../support/load.mjs";
import { writeJson } from "../small-pages.mjs";
import { framegate, readJson, repository, timed } from "../timing.mjs";

export const optIn = true;

const pan = { drag: [300, 300], to: [380, 340], moves: 4 };
/** Leaflet zooms further for a turn than the others do, and would end on empty land. */
const zoom = (library) => ({ wheel: [300, 250], deltaY: library === "leaflet" ? -60 : -300, moves: 3 });
const pick = { click: { feature: { where: { name: "Market" } } } };

/** The MapLibre page becomes a React app, which makes its map in an effect and lists the blocks as the view moves. */
const IN_REACT = [
  'for (const container of document.querySelectorAll(".map")) open(container);',
  `import { createElement as h, useEffect, useState } from "react";
  import { createRoot } from "react-dom/client";
  function App() {
    const [moves, setMoves] = useState(0);
    useEffect(() => {
      open(document.querySelector(".map"));
      addEventListener("pointermove", () => setMoves((count) => count + 1));
    }, []);
    return h("ol", { hidden: true }, blocks.features.map(({ properties: { name } }) => h("li", { key: name }, name, moves)));
  }
  createRoot(document.body.appendChild(document.createElement("aside"))).render(h(App));`,
];

function writeSites(scratch) {
  for (const library of ["maplibre", "deck", "openlayers", "leaflet"]) {
    mkdirSync(join(scratch, library));
    buildSite(join(scratch, library), library, library === "maplibre" ? [IN_REACT] : []);
  }
  const folder = join(scratch, "three");
  cpSync(join(repository, "tests/e2e/libraries"), folder, { recursive: true });
  const path = (name) => join(folder, name);
  const write = (files) => {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), contents);
    }
  };
  install({ path, write, read: (name) => readFileSync(path(name), "utf8") }, "three");
}

export default async function ({ scratch, rounds = 40 }) {
  writeSites(scratch);
  const scenarios = [
    ...["maplibre", "deck", "openlayers", "leaflet"].map((id) => ({
      id,
      page: `${id}/index.html`,
      steps: [pick, pan, zoom(id)],
    })),
    { id: "three", page: "three/three.html", animated: true, steps: [pan] },
  ];
  writeJson(join(scratch, "framegate.json"), {
    schemaVersion: 2,
    id: "exact",
    defaults: { viewport: [640, 480] },
    scenarios,
  });
  const run = async (...more) => {
    await timed([framegate, "run", "--quick", ...more], { cwd: scratch, codes: [0, 1] });
    return readJson(
      join(
        scratch,
        more.includes("first") && !more.includes("--baseline") ? "first" : "framegate-artifact",
        "report.json",
      ),
    );
  };
  const reports = [await run("--output", "first")];
  const loadAgain = async (count) => {
    for (let load = 0; load < count; load++) reports.push(await run("--baseline", "first"));
  };
  await loadAgain(rounds / 2 - 1);
  await whileBusy(6, () => loadAgain(rounds / 2));
  for (const [index, { id }] of scenarios.entries()) {
    const passes = reports.flatMap((report) => report.scenarios[index].exactPasses);
    const distinct = (key) => new Set(passes.map((pass) => JSON.stringify(key(pass)))).size;
    const work = passes.map(({ metrics }) => metrics.scriptWork);
    const alarms = reports
      .flatMap(({ evaluation }) => evaluation.items)
      .filter((item) => item.scenarioId === id && !["pass", "n/a"].includes(item.level));
    console.log(
      `  ${id.padEnd(12)}${passes.length} loads, ${distinct(({ evidence }) => evidence.screenshot?.pixelSha256)} picture,`,
      `${distinct(({ metrics: { scriptWork, scriptWorkPerFrame, ...counts } }) => counts)} set of other counts,`,
      `scriptWork ${Math.min(...work)} to ${Math.max(...work)}, ${alarms.length} warnings or failures`,
    );
    for (const { message } of alarms.slice(0, 3)) console.log(`    ${message}`);
  }
}
