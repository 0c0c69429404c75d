// Kills a part of a run at a random moment. KILLS is how many of each kind, and SEED repeats their moments.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { eventually, pageWith } from "../../support/trial.mjs";

const KILLS = Number(process.env.KILLS ?? 2);
const END_OF = { html: /<\/html>\s*$/, xml: /<\/testsuites>\n$/, md: /\n$/, csv: /\n$/ };

function* fractions() {
  for (let state = Number(process.env.SEED ?? 1); ; ) {
    state = (state * 48_271 + 1_234_567) % 2_147_483_647;
    yield state / 2_147_483_647;
  }
}

/** Every file that has its final name is whole. */
function assertWhole(t, folder) {
  for (const name of t.exists(folder) ? readdirSync(t.path(folder), { recursive: true }) : []) {
    const [path, kind] = [`${folder}/${name}`, /^[^.].*\.(\w+)$/.exec(name.split("/").at(-1))?.[1]];
    if (name === "report.json") t.readValid(path, "report");
    else if (kind === "json") JSON.parse(t.read(path));
    else if (kind === "png") PNG.sync.read(readFileSync(t.path(path)));
    else if (kind) assert.match(t.read(path), END_OF[kind], name);
  }
}

/** Approves a page, and then breaks a second one. Gives how long a run takes. */
async function prepare(t) {
  const script = "draw(); onclick = () => { draw(0.5); window.clicked = true }";
  const steps = [{ click: [9, 9], until: "window.clicked" }, { snapshot: "map" }];
  t.write({ "good.html": pageWith(script), "bad.html": pageWith(script) });
  t.corpus(
    ["good", "bad"].map((id) => ({ id, page: `${id}.html`, ready: "true", steps })),
    { defaults: { measurementRuns: 2 } },
  );
  await t.run(["run"]);
  (await t.run(["approve"])).passes();
  t.write({ "bad.html": pageWith(script.replace("0.5", "0.6")) });
  const start = Date.now();
  (await t.run(["run"])).failsWith(/differs from the approved/);
  return Date.now() - start;
}

/** The broken page never passes, and the good one fails only by naming what was killed. */
function judge(run, cause) {
  if (run.code === 3) {
    run.exits(3, /framegate: .*(browser|GPU|WebGL)/);
    assert.notEqual(run.report.evaluation.level, "pass");
    return "a clear error";
  }
  const failures = (id) =>
    run
      .exits(1)
      .report.evaluation.items.filter((item) => item.level === "failure" && item.scenarioId === id)
      .map((item) => item.message)
      .join("\n");
  assert.ok(failures("bad"));
  if (failures("good")) assert.match(failures("good"), cause);
  if (!/differs from the approved/.test(failures("bad"))) assert.match(failures("bad"), cause);
  return cause.test(failures("good") + failures("bad")) ? "a failure that names the crash" : "the usual verdict";
}

const killing = (pick, cause) => async (t) => {
  const runMs = await prepare(t);
  const approved = () => readdirSync(t.path("snapshots/good")).map((name) => t.read(`snapshots/good/${name}`));
  const [before, moments, tally] = [approved(), fractions(), {}];
  for (let kills = 0, round = 0; kills < KILLS; round++) {
    assert.ok(round < 20 + 5 * KILLS, "the victim is never found");
    const running = t.start(["run", ...(round % 3 === 2 ? ["--quick"] : [])]);
    await sleep(runMs * moments.next().value);
    const victims = running.child.exitCode === null ? pick(t.processes(), running.child) : [];
    const victim = victims[Math.floor(victims.length * moments.next().value)];
    const hit =
      victim &&
      (await Promise.resolve()
        .then(() => process.kill(victim.pid, "SIGKILL"))
        .catch(() => false));
    const run = await running.ended;
    await eventually(() => !t.processes().length, "every process to end");
    assertWhole(t, "framegate-artifact");
    assert.deepEqual(approved(), before);
    const outcome = run.signal && victim?.pid === running.child.pid ? "killed" : judge(run, cause);
    if (hit) tally[outcome] = (tally[outcome] ?? 0) + 1;
    kills += hit ? 1 : 0;
  }
  (await t.run(["run"])).failsWith(/differs from the approved/);
  if (process.env.KILLS) console.log(tally);
};

const ofType = (type) => (all) => all.filter(({ command }) => command.includes(`--type=${type}`));

export default {
  "the browser": killing(
    (all) => all.filter(({ command }) => /^[^\0 ]*chromium/.test(command) && !command.includes("--type=")),
    /browser process died/,
  ),
  "a renderer": killing(ofType("renderer"), /renderer process.* crashed/),
  "the GPU process": killing(ofType("gpu-process"), /GPU process crashed/),
  "the driver": killing((_all, child) => [child], /no cause is expected/),

  async "approve, which leaves the old image or the new"(t) {
    await prepare(t);
    const moments = fractions();
    for (let round = 0; round < KILLS; round++) {
      const running = t.start(["approve"]);
      await sleep(15 * moments.next().value);
      running.child.kill("SIGKILL");
      await running.ended;
      assertWhole(t, "snapshots");
      assert.equal(readdirSync(t.path("snapshots/bad")).filter((name) => name.endsWith(".png")).length, 1);
    }
  },

  async "two drivers at once each give their own verdict"(t) {
    await prepare(t);
    const [good, bad] = await Promise.all(
      ["good", "bad"].map((id) => t.start(["run", "--only", id, "--output", id]).ended),
    );
    good.passes();
    bad.failsWith(/differs from the approved/);
    await t.assertNothingLeft();
  },
};
