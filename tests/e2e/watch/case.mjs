// run --watch.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { eventually, pageWith } from "../../support/trial.mjs";

export default {
  async "each edit runs the pages that it touches, in the same browser and against the run before"(t) {
    const build = (script) => {
      rmSync(t.path("dist"), { recursive: true, force: true });
      t.write({ "dist/a.html": pageWith(script), "dist/b.html": pageWith("draw()") });
      cpSync(t.path("draw.js"), t.path("dist/draw.js"));
    };
    const corpus = (...ids) =>
      t.corpus(
        ids.map((id) => ({ id, page: `${id}.html` })),
        { root: "dist" },
      );
    build("draw()");
    corpus("a", "b");
    const watch = t.start(["run", "--watch"]);
    let rounds = 0;
    const round = async () => {
      rounds++;
      await eventually(
        () => watch.stdout.match(/^Watching/gm)?.length >= rounds || watch.code !== undefined,
        `round ${rounds}`,
      );
      t.transcript = watch.text; // shown if the test fails
      const { scenarios, evaluation } = JSON.parse(readFileSync(t.path("framegate-artifact/report.json")));
      return `${scenarios.map(({ id, pairing }) => `${id}:${pairing ?? "none"}`)} ${evaluation.level}`;
    };
    const browsers = () =>
      new Set(t.processes().flatMap(({ command }) => /--user-data-dir=[^\0 ]+/.exec(command) ?? []));
    assert.equal(await round(), "a:none,b:none pass");
    const first = browsers();
    assert.equal(first.size, 1);
    build("draw(0.5)");
    assert.equal(await round(), "a:stored failure");
    assert.match(watch.stdout, /differs from the baseline/);
    build('await import("./late.js"); draw(0.5)');
    assert.equal(await round(), "a:stored failure");
    t.write({ "dist/late.js": "" });
    assert.equal(await round(), "a:stored pass", "against the last run that was not broken");
    assert.deepEqual(browsers(), first);

    t.write({ "framegate.json": "{" });
    await round();
    assert.match(watch.stderr, /framegate: framegate.json/);
    corpus("a", "b");
    assert.equal(await round(), "a:stored,b:stored pass");
    watch.child.kill("SIGINT");
    assert.equal((await watch.ended).signal, "SIGINT");
    await t.assertNothingLeft();
  },

  async "what cannot be watched is refused at once"(t) {
    t.corpus({ command: ["true"] });
    (await t.run(["run", "--watch"])).exits(2, /every selected scenario is a command/);
    (await t.run(["run", "--watch", "--baseline", "x"])).exits(2, /does not go with --baseline/);
    (await t.run(["run", "--watch", "--samples", "2"])).exits(2, /--watch takes one sample/);
    (await t.run(["run", "--watch", "nowhere"])).exits(2, /no file or folder/);
  },
};
