// An artifact as CI hands it out: a zip of the folder's contents, or of the folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { pageWith } from "../../support/trial.mjs";

const zip = (t, name, cwd, ...what) => execFileSync("zip", ["-qry", t.path(name), ...what], { cwd: t.path(cwd) });
const COMMANDS = ["a", "b"].map((id) => ({ id, command: ["echo", '{"metrics": {"items": 4}}'] }));

export default {
  async "approve, --baseline, compare and repro take a zip"(t) {
    t.write({
      "index.html": pageWith("draw()"),
      "b.json": { schemaVersion: 3, scenarios: { s: { drawCalls: { failure: 1 } } } },
    });
    t.corpus({ steps: [{ snapshot: "map" }] }, { budgets: "b.json" });
    await t.run(["run", "--quick", "--output", "old"]);
    zip(t, "old.zip", "old", ".");
    (await t.run(["approve", "old.zip"])).passes(/^approved .*map/);
    t.write({ "index.html": pageWith("draw(); draw(0.5)") });
    (await t.run(["run", "--quick", "--baseline", "old.zip"])).exits(1, /differs from the/, /drawCalls is 2/);
    zip(t, "download", ".", "framegate-artifact");
    const { scenario } = (await t.run(["compare", "old.zip", "download.zip"])).exits(1, /drawCalls is 2/);
    assert.ok(
      scenario.pixelChecks.some(({ against, diff }) => against === "baseline" && t.exists(`framegate-compare/${diff}`)),
    );
    (await t.run(["repro", "download.zip"])).exits(1, /This fault of s came back: drawCalls/);
  },

  async "merge, calibrate, trend and --durations take zips, and the guards hold"(t) {
    t.corpus(COMMANDS);
    for (const index of [1, 2]) {
      await t.run(["run", "--shard", `${index}/2`, "--output", `part${index}`]);
      zip(t, `${index}.zip`, `part${index}`, ".");
    }
    assert.equal((await t.run(["merge", "1.zip", "2.zip"])).passes().report.scenarios.length, 2);
    zip(t, "all.zip", ".", "framegate-artifact");
    (await t.run(["calibrate", "all.zip", "--budgets", "b.json"])).passes(/from 1 run/);
    (await t.run(["trend", "1.zip", "2.zip"])).passes(/items 4/);
    (await t.run(["run", "--shard", "1/2", "--durations", "all.zip"])).passes();
    (await t.run(["repro", "all.zip"])).exits(2, /runs `echo.*--trust/);

    const refused = async (name, message) => (await t.run(["compare", name, name])).exits(2, message);
    zip(t, "both.zip", ".", "part1", "part2");
    await refused("both.zip", /holds 2 artifacts: unzip it, and name one of part/);
    zip(t, "other.zip", ".", "draw.js");
    await refused("other.zip", /other.zip lacks its file report.json/);
    t.write({ "cut.zip": readFileSync(t.path("1.zip")).subarray(0, 500), "login.zip": "<html>" });
    for (const name of ["cut.zip", "login.zip"]) await refused(name, /cannot read \w+\.zip: /);
    zip(t, "up.zip", "part1", "report.json", "../draw.js");
    await refused("up.zip", /"..\/draw.js" leads out/);
    truncateSync(t.path("part1/corpus.json"), 17 << 20);
    zip(t, "large.zip", "part1", ".");
    await refused("large.zip", /"corpus.json" in large.zip: it is larger than the limit of 16 MB/);
    rmSync(t.path("part2/corpus.json"));
    symlinkSync(t.path("framegate.json"), t.path("part2/corpus.json"));
    zip(t, "link.zip", "part2", ".");
    await refused("link.zip", /link.zip\/corpus.json/);
  },
};
