// Machines that are not like ours: other users, a read-only home, a small /dev/shm, process 1, a full disk, a locale.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { pageWith } from "../../support/trial.mjs";

const isRoot = process.getuid() === 0;
const unshare = (...kinds) => ["unshare", ...(isRoot ? [] : ["--map-root-user"]), ...kinds];
/** Runs the binary with a file system of that size over a folder. `after` is a script that sees it afterwards. */
const withDisk = (folder, size, after = "") => [
  ...unshare("--mount"),
  "sh",
  "-c",
  `mount -t tmpfs -o size=${size} none ${folder} || exit 99; "$@"; code=$?; ${after}\nexit $code`,
  "sh",
];
const flags = (run) => run.report.environment.browserFlags;

export default {
  async "an ordinary user with a read-only home has the sandbox on"(t) {
    copyFileSync(t.binary, t.path("framegate"));
    t.binary = t.path("framegate");
    execFileSync("chmod", ["-R", "a+rwX", t.home]);
    mkdirSync(t.path("home"), { mode: 0o555 });
    const options = { env: { HOME: t.path("home") }, ...(isRoot && { uid: 65534, gid: 65534 }) };
    assert.ok(!flags((await t.measure("draw()", {}, options)).passes()).includes("--no-sandbox"));
    assert.deepEqual(readdirSync(t.path("home")), []);
  },

  async "root, with 1 MB of /dev/shm, draws a large page"(t) {
    const run = await t.measure("draw()", { viewport: [2560, 1600] }, { wrapper: withDisk("/dev/shm", "1m") });
    assert.ok(flags(run.passes()).includes("--no-sandbox"));
  },

  async "as process 1 it measures, leaves no zombies, and ends on SIGTERM"(t) {
    const wrapper = unshare("--pid", "--fork", "--mount-proc");
    t.write({ "index.html": pageWith("draw()") });
    const zombies = [
      "sh",
      "-c",
      "grep -q framegate /proc/1/comm && test $(grep -l '^State:.Z' /proc/[0-9]*/status | wc -l) -lt 3",
    ];
    t.corpus([
      { id: "page", measurementRuns: 8 },
      { id: "orphans", measurementRuns: 8, command: ["sh", "-c", "(true &); (sleep 600 &)"] },
      { id: "zombies", command: zombies },
    ]);
    (await t.run(["run"], { wrapper })).passes();
    t.corpus({ command: ["sh", "-c", "kill 1; sleep 600"] });
    (await t.run(["run"], { wrapper })).exits(143, /interrupted/);
  },

  async "a full disk under the artifact exits 3, and leaves only whole files"(t) {
    t.write({ "index.html": pageWith("draw()"), "disk/.keep": "" });
    t.corpus({});
    for (const size of ["4k", "24k", "64k"]) {
      const wrapper = withDisk("disk", size, `cp -r disk/out ${size}`);
      (await t.run(["run", "--output", "disk/out"], { wrapper })).exits(3, /No space left/);
      for (const name of readdirSync(t.path(size), { recursive: true })) {
        assert.doesNotMatch(name, /unfinished/);
        if (name.endsWith(".json")) JSON.parse(t.read(`${size}/${name}`));
      }
    }
  },

  async "a full disk under the approved images loses none of them"(t) {
    const scenario = { steps: [{ snapshot: "map" }] };
    await t.measure("draw()", scenario);
    (await t.run(["approve"])).passes();
    execFileSync("cp", ["-r", "snapshots", "before"], { cwd: t.folder });
    await t.measure("draw(0.5)", scenario);
    const fill = 'cp -r before/* snapshots; cat /dev/zero > snapshots/filler; "$@"';
    const wrapper = [
      ...withDisk("snapshots", "256k", "diff -r before/s snapshots/s && echo kept"),
      "sh",
      "-c",
      fill,
      "sh",
    ];
    (await t.run(["approve"], { wrapper })).exits(3, /No space left/, /^kept$/m);
  },

  async "a full temporary folder is the machine's fault, or does no harm"(t) {
    t.write({ "small/.keep": "" });
    for (const size of ["4k", "64k", "512k"]) {
      const run = await t.measure("draw()", {}, { wrapper: withDisk("small", size), env: { TMPDIR: t.path("small") } });
      if (run.code) run.exits(3, /framegate: .*(space|browser)/);
    }
  },

  async "files give the same result with a byte-order mark, CRLF, other names and any locale"(t) {
    const resultIn = async (folder, save, env) => {
      const files = {
        "budgets.json": { schemaVersion: 2, scenarios: { s: { drawCalls: { warning: 0.5, failure: 1.5 } } } },
        "state.json": { cookies: [{ name: "İ", value: "ü", domain: "127.0.0.1", path: "/" }], origins: [] },
        "tiles.har": {
          log: {
            entries: [
              {
                request: { method: "GET", url: "https://tiles.test/%C3%A9" },
                response: {
                  status: 200,
                  headers: [{ name: "access-control-allow-origin", value: "*" }],
                  content: { text: "1.5" },
                },
              },
            ],
          },
        },
        "feed.json": { connections: [{ messages: ["2.5"] }] },
        "framegate.json": {
          schemaVersion: 2,
          id: "c",
          budgets: "budgets.json",
          defaults: { warmupRuns: 0, measurementRuns: 1, viewport: [400, 300], deviceScaleFactor: 1.5 },
          scenarios: [
            {
              id: "s",
              page: "käärt 地図.html",
              storageState: "state.json",
              replay: "tiles.har",
              feeds: [{ path: "/feed", file: "feed.json" }],
              ready: "window.fed",
              steps: [{ expect: "[tile, fed, (1.5).toLocaleString()]", equals: ["1.5", "2.5", "1.5"] }],
            },
          ],
        },
      };
      for (const [name, json] of Object.entries(files))
        t.write({ [`${folder}/${name}`]: save(JSON.stringify(json, null, 1)) });
      const script =
        'draw(); window.tile = await (await fetch("https://tiles.test/é")).text(); new WebSocket("/feed").onmessage = ({ data }) => { window.fed = data }';
      t.write({ [`${folder}/käärt 地図.html`]: save(pageWith(script)), [`${folder}/draw.js`]: t.read("draw.js") });
      const run = (await t.run(["run", `${folder}/framegate.json`], { env })).passes();
      return [
        run.report.corpus.sha256,
        run.report.corpus.budgetsSha256,
        run.messages("warning"),
        run.sample.evidence.screenshot.pixelSha256,
      ];
    };
    execFileSync("localedef", ["-i", "tr_TR", "-f", "ISO-8859-9", t.path("tr_TR")]);
    assert.deepEqual(
      await resultIn("Ünï 名前", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`, {
        LOCPATH: t.folder,
        LC_ALL: "tr_TR",
        LANGUAGE: "tr",
      }),
      await resultIn("plain", (text) => text, { LC_ALL: "C" }),
    );
  },
};
