// A trial's own copy of the shipped pages, corpora and budgets.
import assert from "node:assert/strict";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryIn } from "../../support/git.mjs";
import { repository } from "../../support/trial.mjs";

/** Changes a JSON file in place. */
export function editJson(t, name, edit) {
  const json = JSON.parse(t.read(name));
  edit(json);
  t.write({ [name]: json });
}

export function replaceIn(t, name, text, replacement) {
  assert.ok(t.read(name).includes(text), `${name} holds ${text}`);
  t.write({ [name]: t.read(name).replace(text, replacement) });
}

/** The copy's timings are unbounded, so that a busy machine cannot fail them. Each must still be measured. */
export function copyShipped(t) {
  for (const name of ["pages", "fixtures", "budgets", "package.json"])
    cpSync(join(repository, name), t.path(name), { recursive: true });
  symlinkSync(join(repository, "node_modules"), t.path("node_modules"));
  for (const name of ["budgets/browser.json", "budgets/lab.json"])
    editJson(t, name, ({ scenarios }) => {
      for (const bounds of Object.values(scenarios))
        for (const [metric, { direction }] of Object.entries(bounds))
          if (/(Ms|Fps|PerSecond)$/.test(metric))
            bounds[metric] = { direction, failure: direction === "at-least" ? 0 : 1e9 };
    });
}

/** The same as a git checkout, since the lab holds its pages against their pinned tree. */
export function copyLab(t) {
  copyShipped(t);
  cpSync(join(repository, "package-lock.json"), t.path("package-lock.json"));
  const checkout = repositoryIn(t);
  checkout.commit("the shipped files");
  return checkout;
}

export function runOnce(t, corpus, ...args) {
  return t.run(["run", corpus, "--warmups", "0", "--samples", "1", ...args]);
}
