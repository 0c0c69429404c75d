// Where each side of a comparison gets its mounted and routed folders from.
import assert from "node:assert/strict";
import { repositoryIn } from "../../support/git.mjs";
import { pageWith } from "../../support/trial.mjs";

const QUICK = ["--samples", "2"];
const CHANGED = /differs from the baseline/;
const pageFrom = (url) => pageWith(`draw(Number(await (await fetch("${url}")).text()))`);
const siteIn = (t, folder, url = "/lib/shade") => ({
  [`${folder}/index.html`]: pageFrom(url),
  [`${folder}/draw.js`]: t.read("draw.js"),
});
const isIdentical = (run) => run.text.includes("identical-inputs");

export default {
  async "a folder has its own mounts and routes, within its root or beside it"(t) {
    const routes = [{ url: "https://cdn.test/", folder: "site/cdn" }];
    t.write({ ...siteIn(t, "old/site"), ...siteIn(t, "new/site"), "old/lib/shade": "0", "new/lib/shade": "0.5" });
    const ab = (scenario, more) => {
      t.corpus(scenario, { root: "site", ...more });
      t.write({ "new/framegate.json": t.read("framegate.json") });
      return t.run(["ab", "old/site", "new/site", "--corpus", "new/framegate.json", ...QUICK]);
    };
    (await ab({}, { mounts: { "/lib/": "lib" } })).exits(1, CHANGED);

    for (const side of ["old", "new"]) t.write(siteIn(t, `${side}/site`, "https://cdn.test/shade"));
    t.write({ "new/site/cdn/shade": "0.5" });
    (await ab({ routes })).exits(4, /HTTP 404/);
    t.write({ "old/site/cdn/shade": "0" });
    (await ab({ routes })).exits(1, CHANGED);
  },

  async "a folder that both sides borrow is identical only if the corpus says so"(t) {
    t.write({ ...siteIn(t, "old-dist"), ...siteIn(t, "dist"), "lib/shade": "0" });
    const ab = async (folder, data) => {
      t.corpus({}, { root: "dist", mounts: { "/lib/": folder }, data });
      return isIdentical(await t.run(["ab", "old-dist", "dist", ...QUICK]));
    };
    assert.deepEqual([await ab("lib"), await ab("lib", ["./lib/"]), await ab(t.path("lib"))], [false, true, true]);
  },

  async "a revision never gets an untracked folder of the checkout unasked"(t) {
    const { commit } = repositoryIn(t);
    t.corpus({}, { root: "site", mounts: { "/lib/": "dist" } });
    commit("one", { ...siteIn(t, "site"), version: "0" });
    commit("two", { version: "0.5", "dist/shade": "0.5" });
    const ab = (...more) => t.run(["ab", "HEAD~1", "HEAD", ...QUICK, ...more]);
    (await ab()).exits(1, /has no folder dist to serve. Make that with --build/);
    (await ab("--build", "mkdir dist && cp version dist/shade")).exits(1, CHANGED);
    t.corpus({}, { root: "site", mounts: { "/lib/": "dist" }, data: ["dist"] });
    (await ab()).passes(/identical-inputs/);
  },

  async "a mount that was renamed or added since is not asked of the old revision"(t) {
    const { git, commit } = repositoryIn(t);
    t.corpus({}, { root: "site", mounts: { "/lib/": "lib" } });
    commit("one", { ...siteIn(t, "site"), "lib/shade": "0" });
    git("mv", "lib", "vendor");
    t.corpus({}, { root: "site", mounts: { "/lib/": "vendor", "/more/": "more" } });
    commit("two", { "more/unused": "" });
    (await t.run(["ab", "HEAD~1", "HEAD", ...QUICK])).passes(/identical-inputs/);
  },
};
