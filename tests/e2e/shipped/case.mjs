// The shipped corpus, as it is and with faults put into its pages.
import assert from "node:assert/strict";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { assertValid } from "../../support/outcome.mjs";
import { repository } from "../../support/trial.mjs";

export const alone = true;

function runShipped(t, ...args) {
  return t.run(["run", "fixtures/corpus.json", "--warmups", "0", "--samples", "1", ...args]);
}

function copyShipped(t) {
  for (const folder of ["pages", "fixtures", "budgets"])
    cpSync(join(repository, folder), t.path(folder), { recursive: true });
  symlinkSync(join(repository, "node_modules"), t.path("node_modules"));
}

export default {
  async "the browser lane passes"(t) {
    copyShipped(t);
    const run = (await runShipped(t)).passes();
    assertValid("corpus", JSON.parse(run.file("corpus.json")));
    assertValid("budgets", JSON.parse(run.file("budgets.json")));
    for (const { summary } of run.report.scenarios) assert.ok(summary.interactionLatencyMs.median > 0);
  },
};
