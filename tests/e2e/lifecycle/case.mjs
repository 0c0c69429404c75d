// Finding and ending the browser, and looking after the output folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventually, pageWith } from "../../support/trial.mjs";

async function startHanging(t) {
  const beacon = await t.serve((_request, response) => response.end());
  t.write({ "index.html": pageWith(`draw(); fetch("${beacon.url}")`) });
  t.corpus({ ready: "false", timeoutMs: 200_000 });
  const running = t.start(["run"]);
  await eventually(() => beacon.requests.length, "the page to load");
  assert.ok(t.processes().length > 4);
  return running;
}

const endsCleanlyOn = (signal) => async (t) => {
  const running = await startHanging(t);
  running.child.kill(signal);
  assert.equal((await running.ended).signal, signal);
  assert.deepEqual(t.processes(), []);
  await t.assertNothingLeft();
  assert.match(running.messages()[0], /stopped early: interrupted/);
};

function fakeBrowser(t, script) {
  t.write({ "browser.sh": `#!/bin/sh\n${script}\n` });
  chmodSync(t.path("browser.sh"), 0o755);
  return ["--browser", t.path("browser.sh")];
}

export default {
  "Ctrl-C leaves nothing behind": endsCleanlyOn("SIGINT"),
  "SIGTERM leaves nothing behind": endsCleanlyOn("SIGTERM"),

  async "a quick run that is stopped keeps the scenarios that it had finished"(t) {
    const beacon = await t.serve((_request, response) => response.end());
    t.write({ "index.html": pageWith("draw()"), "hangs.html": pageWith(`draw(); fetch("${beacon.url}")`) });
    const hangs = { page: "hangs.html", ready: "false", timeoutMs: 200_000 };
    t.corpus([{ id: "first", ...hangs }, { id: "done" }, { id: "third", ...hangs }]);
    // On one CPU there are two workers, so the third scenario begins when the second has ended.
    const [, cpu] = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
    const running = t.start(["run", "--quick"], { wrapper: ["taskset", "-c", cpu] });
    await eventually(() => beacon.requests.length === 2, "both pages that hang");
    running.child.kill("SIGINT");
    const { report } = await running.ended;
    assert.deepEqual([report.scenarios.map(({ id }) => id), report.leftOut], [["done"], ["first", "third"]]);
  },

  async "SIGKILL leaves no process, and the next run removes the profile"(t) {
    (await startHanging(t)).child.kill("SIGKILL");
    await eventually(() => !t.processes().length, "the guard to end the browser");
    assert.equal(readdirSync(t.temporary).length, 1);
    (await t.measure("draw()")).passes();
  },

  async "two drivers share neither a profile nor an output folder"(t) {
    const first = await startHanging(t);
    (await t.start(["run"]).ended).exits(2, /in use by another framegate/);
    (await t.start(["doctor"]).ended).passes();
    assert.equal(readdirSync(t.temporary).length, 1);
    first.child.kill();
    await first.ended;
  },

  async "doctor draws, with the headless shell and with full Chromium"(t) {
    (await t.run(["doctor"])).passes(/chromium-headless-shell/, /SwiftShader/, /drew a triangle/);
    (await t.run(["doctor"], { env: { CHROME_PATH: "chromium" } })).passes(/bin\/chromium\n/, /drew a triangle/);
  },

  async "full Chromium measures a page too"(t) {
    const steps = [
      { click: [9, 9], until: "window.clicked" },
      { expect: "[innerWidth, innerHeight]", equals: [400, 300] },
    ];
    const run = await t.measure(
      "draw(); onclick = () => { window.clicked = true }",
      { steps },
      { env: { CHROME_PATH: "chromium" } },
    );
    assert.equal(run.passes().metrics.requests, 2);
  },

  async "no usable browser exits 3 with the remedy"(t) {
    (
      await t.measure(
        "draw()",
        {},
        {
          env: {
            PATH: "/nowhere",
            HOME: t.folder,
            XDG_CACHE_HOME: "",
            PLAYWRIGHT_BROWSERS_PATH: "",
            PUPPETEER_CACHE_DIR: "",
          },
        },
      )
    ).exits(3, /apt-get install chromium-headless-shell/);
    (await t.run(["doctor", "--browser", "./absent"])).exits(3, /--browser names .\/absent/);
    (await t.run(["doctor", ...fakeBrowser(t, "echo libnss3.so is missing >&2; exit 127")])).exits(
      3,
      /status 127/,
      /libnss3/,
    );
    (
      await t.run([
        "doctor",
        ...fakeBrowser(t, 'exec chromium-headless-shell "$@" --disable-software-rasterizer --disable-gpu'),
      ])
    ).exits(3, /no WebGL/);
  },

  async "the sandbox stays on for an ordinary user, unless it is turned off"(t) {
    const browser = fakeBrowser(t, 'case "$*" in *--no-sandbox*) echo off;; *) echo on;; esac; exit 1');
    const asUser = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    copyFileSync(t.binary, t.path("framegate"));
    t.binary = t.path("framegate");
    execFileSync("chmod", ["-R", "a+rwX", t.home]);
    (await t.run(["doctor", ...browser], asUser)).exits(3, /\| on\n/);
    (await t.run(["doctor", ...browser, "--no-sandbox"], asUser)).exits(3, /\| off\n/);
  },

  async "a folder that is not an artifact is left alone"(t) {
    t.write({ "index.html": pageWith("draw()"), "mine/report.json": "{}", "photos/images/cat.png": "" });
    for (const folder of [".", "mine", "photos"])
      (await t.run(["run", "index.html", "--output", folder])).exits(2, /left alone/);
    assert.equal(t.read("mine/report.json"), "{}");
  },

  async "an earlier artifact is replaced, and what the user added to it stays"(t) {
    const old = (await t.measure("draw()")).passes().sample.evidence.screenshot.path;
    t.write({ "framegate-artifact/notes.txt": "mine", "framegate-artifact/images/mine.png": "mine" });
    const run = (await t.measure("draw(0.5)")).passes();
    const images = readdirSync(join(run.artifact, "images")).map((name) => `images/${name}`);
    assert.deepEqual(images.sort(), [run.sample.evidence.screenshot.path, "images/mine.png"]);
    assert.notEqual(old, run.sample.evidence.screenshot.path);
    assert.equal(run.file("notes.txt"), "mine");
    t.write({ "framegate-artifact/budgets.json": "mine" });
    assert.equal((await t.run(["run"])).exits(2, /not the artifact's own/).file("budgets.json"), "mine");
  },

  async "a killed run leaves no earlier verdict, and its folder can be used again"(t) {
    const command = ["sh", "-c", "test -e stall || exit 0; touch stalled; sleep 60"];
    t.write({ "b.json": { schemaVersion: 2, scenarios: { s: { durationMs: { failure: 1e9 } } } } });
    t.corpus({ command }, { budgets: "b.json" });
    t.write({ "tier.json": { schemaVersion: 1, steps: [{ id: "s", command }] } });
    for (const args of [["run"], ["ab", ".", "."], ["tier", "tier.json"]]) {
      const words = [...args, "--output", args[0], ...(args[0] === "ab" ? ["--samples", "1"] : [])];
      const visible = () => readdirSync(t.path(args[0])).filter((name) => !name.startsWith("."));
      await t.run(words);
      const finished = visible();
      t.write({ [`${args[0]}/notes.txt`]: "mine", stall: "" });
      const running = t.start(words);
      await eventually(() => t.exists("stalled"), "the run to begin");
      running.child.kill("SIGKILL");
      await running.ended;
      assert.deepEqual(visible(), ["notes.txt"]);
      for (const name of ["stall", "stalled"]) rmSync(t.path(name));
      await t.run(words);
      assert.ok(finished.length);
      assert.deepEqual(readdirSync(t.path(args[0])).sort(), [...finished, "notes.txt"].sort());
    }
  },

  async "a pipe that stands where a file should go is not replaced"(t) {
    const image = `framegate-artifact/${(await t.measure("draw()")).sample.evidence.screenshot.path}`;
    execFileSync("mkfifo", [t.path("pipe")]);
    (await t.run(["diff", image, image, "pipe"])).exits(2, /other than a plain file/);
  },

  async "a write that fails exits 3 and leaves no half file"(t) {
    t.corpus({ command: ["true"], measurementRuns: 50 });
    const run = (await t.run(["run"], { wrapper: ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh"] })).exits(
      3,
      /cannot write/,
    );
    assert.deepEqual(readdirSync(run.artifact), []);
  },
};
