// The regressions of docs/regressions.md, from the red job to the approval. PICTURES=1 rewrites that page's pictures,
// and prints the output.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../support/trial.mjs";
import { copyShipped, editJson, replaceIn } from "../shipped/copy.mjs";

export const alone = true;

const STYLE = "pages/maplibre/map-style.js";
const WATER = '{ id: "water", type';
const EXTRA_LAYER =
  '{ id: "park-3d", type: "fill-extrusion", source: SOURCE, filter: has("kind", "park"), paint: { "fill-extrusion-opacity": 0.001 } },';

/** framegate takes the picture of its own report. */
async function savePicture(t, artifact, name, scenario) {
  if (!process.env.PICTURES) return;
  const page = { id: "report", page: "report.html", canvas: false, warmupRuns: 0, measurementRuns: 1, ...scenario };
  t.write({ "picture.json": { schemaVersion: 2, id: "picture", root: artifact, scenarios: [page] } });
  const run = (await t.run(["run", "picture.json", "--output", "picture"])).passes();
  copyFileSync(join(run.artifact, run.sample.evidence.screenshot.path), join(repository, `docs/images/${name}.png`));
}

export default {
  async "a colour, an extra layer and a broken pick"(t) {
    copyShipped(t);
    editJson(t, "fixtures/corpus.json", (corpus) => {
      corpus.scenarios = corpus.scenarios.slice(0, 1);
      corpus.defaults = { warmupRuns: 0, measurementRuns: 2 };
    });
    // Counts and pixels are the subject here, so no time is given the chance to fail.
    const relativeRegression = Object.fromEntries(
      ["firstVisibleMs", "settledMs", "interactionLatencyMs"].map((name) => [name, { failurePercent: 1e6 }]),
    );
    const scenarios = { "maplibre.flagship-render-interact": { programLinks: { failure: 9 } } };
    t.write({ "budgets/browser.json": { schemaVersion: 2, scenarios, relativeRegression } });
    const run = (output, ...more) => t.run(["run", "fixtures/corpus.json", "--output", output, ...more]);
    await run("first");
    (await t.run(["approve", "first"])).passes();
    (await run("main")).passes();

    replaceIn(t, STYLE, "#b4c3e6", "#a5b4ee");
    (await run("colour", "--baseline", "main"))
      .failsWith(/differs from the approved image/)
      .exits(1, /cause: \S+: fill-color .*#b4c3e6.* -> .*#a5b4ee/);
    await savePicture(t, "colour", "report", { viewport: [1280, 900] });
    (await t.run(["repro", "colour"])).exits(1, /came back: snapshot "selected"/);
    (await t.run(["approve", "colour"])).passes();
    (await run("main")).passes();

    replaceIn(t, STYLE, WATER, `${EXTRA_LAYER}\n${WATER}`);
    const layer = await run("layer", "--baseline", "main");
    layer.exits(1, /programLinks is 1\d, above the failure bound of 9/, /cause: park-3d: .*programLinks 0 -> 1/);
    assert.doesNotMatch(layer.scenario.causes.join("\n"), /^parks:/m);
    assert.ok(layer.scenario.findings.some(({ text }) => /shader \w+ was added/.test(text)));
    const showFindings =
      "[...document.querySelectorAll('h3')].find(({ textContent }) => /changed with it/i.test(textContent)).scrollIntoView()";
    await savePicture(t, "layer", "findings", { viewport: [1280, 620], steps: [{ evaluate: showFindings }] });
    replaceIn(t, STYLE, `${EXTRA_LAYER}\n`, "");

    replaceIn(t, "pages/maplibre/main.js", "id === hit?.id", "id === Number(hit?.id) + 1");
    const pick = (await run("pick", "--baseline", "main")).failsWith(
      /expected `app.selectedId` to equal 20240, but saw 20241/,
    );
    pick.exits(1, /possibly \/maplibre\/main\.js\n/);
    if (process.env.PICTURES) console.log(t.transcript);
  },
};
