// The shipped corpus, as it is and with faults put into its pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { assertValid } from "../../support/outcome.mjs";
import { repository } from "../../support/trial.mjs";
import { copyShipped, editJson, replaceIn, runOnce } from "./copy.mjs";

export const alone = true;

const CORPUS = "fixtures/corpus.json";
const MAPLIBRE = "maplibre.flagship-render-interact";
const DECKGL = "deckgl.binary-render-interact";
const idsOf = (scenarios) => scenarios.map(({ id }) => id);

/** Runs one scenario with a piece of one page's source replaced. */
function runWithFault(t, id, file, text, replacement) {
  copyShipped(t);
  replaceIn(t, `pages/${file}`, text, replacement);
  return runOnce(t, CORPUS, "--only", id);
}

function filesBelow(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

export default {
  async "the core scenarios pass, and are all that runs by default"(t) {
    copyShipped(t);
    const run = (await runOnce(t, CORPUS)).passes();
    assertValid("corpus", JSON.parse(run.file("corpus.json")));
    assertValid("budgets", JSON.parse(readFileSync(join(repository, "budgets/browser.json"))));
    assert.deepEqual(idsOf(run.report.scenarios), [MAPLIBRE, DECKGL]);
    for (const { summary } of run.report.scenarios) assert.ok(summary.interactionLatencyMs.median > 0);
  },

  async "the extended scenarios pass"(t) {
    copyShipped(t);
    const run = (await runOnce(t, CORPUS, "--tag", "extended")).passes();
    const { scenarios } = JSON.parse(t.read(CORPUS));
    const others = scenarios.filter(({ tags }) => !tags.includes("core") && !tags.includes("scale"));
    assert.deepEqual(idsOf(run.report.scenarios), idsOf(others));
  },

  "the committed data is what the generator writes"(t) {
    copyShipped(t);
    rmSync(t.path("fixtures/data"), { recursive: true });
    execFileSync(process.execPath, [t.path("fixtures/generate.mjs")]);
    const [written, committed] = [t.folder, repository].map((root) => filesBelow(join(root, "fixtures/data")));
    assert.deepEqual([...written.keys()].sort(), [...committed.keys()].sort());
    for (const [name, bytes] of written) assert.ok(bytes.equals(committed.get(name)), `${name} is the same`);
  },

  async "an adapter that copies its columns fails"(t) {
    const run = await runWithFault(t, DECKGL, "deckgl/adapter.js", "value: batch[column]", "$&.slice()");
    run.failsWith(/app\.copiedBytes\(\).* saw 160,?000/);
  },

  async "a pick that gives the row instead of the id fails"(t) {
    const run = await runWithFault(t, DECKGL, "deckgl/main.js", "catalogue.ids[selectedRow]", "selectedRow");
    run.failsWith(/app\.selectedId.* saw 9,?999/);
  },

  async "a pick of the neighbouring parcel fails"(t) {
    const run = await runWithFault(t, MAPLIBRE, "maplibre/main.js", "id === hit?.id", "$& + 1");
    run.failsWith(/app\.selectedId.* saw 20,?241/);
  },

  async "a selection that is lost with the context fails"(t) {
    const restore = 'map.on("style.load", () => highlight(true));';
    const run = await runWithFault(t, "*context-loss*", "tiles/main.js", restore, "");
    run.failsWith(/does not look as it did at "before"/);
  },

  async "a map that is hidden but never removed fails, with what leaked"(t) {
    copyShipped(t);
    replaceIn(t, "pages/overlay/main.js", "map.remove();", 'byId("view").replaceChildren();');
    // Few enough to stay below the sixteen contexts at which the browser begins to take them away.
    editJson(t, CORPUS, ({ scenarios }) => {
      scenarios.find(({ id }) => id === "lifecycle.mount-unmount").steps[0].repeat = 4;
    });
    const run = await runOnce(t, CORPUS, "--only", "lifecycle.mount-unmount");
    run.failsWith(/4 cycles leaked .*of heap.*DOM nodes.*event listeners.* 8 GL contexts.*GL buffers.*GL textures/);
  },
};
