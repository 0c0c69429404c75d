// Starting a browser: a connection that nobody else has, the same text from both kinds, and which ones are refused.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { eventually, pageWith } from "../../support/trial.mjs";

const BROWSERS = ["chromium-headless-shell", "chromium"];
const PIPE = { FRAMEGATE_DEVTOOLS: "pipe" };

/** A browser that notes each start's transport in the file `starts`, and then runs the script. */
function wrapped(t, script = 'exec chromium-headless-shell "$@"') {
  t.write({ starts: "", "browser.sh": `#!/bin/sh\necho "$*" | grep -o 'debugging-[a-z]*' >> starts\n${script}\n` });
  chmodSync(t.path("browser.sh"), 0o755);
  return t.path("browser.sh");
}
const startsOf = (t) => t.read("starts").match(/port|pipe/g);

/** Starts a run, and holds it in the middle of its page's load until `release` is called. */
async function hold(t, options) {
  const { promise: released, resolve } = Promise.withResolvers();
  const { url, requests } = await t.serve((_request, response) => released.then(() => response.end()));
  t.write({ "index.html": pageWith(`await fetch("${url}"); draw()`) });
  t.corpus({});
  const running = t.start(["run"], options);
  await eventually(() => requests.length, "the page to load");
  const release = () => {
    resolve();
    return running.ended;
  };
  return { running, release };
}

export default {
  async "with none in PATH, the newest that Playwright or Puppeteer has downloaded is taken"(t) {
    const env = {
      PATH: "/nowhere",
      HOME: t.folder,
      XDG_CACHE_HOME: "",
      PLAYWRIGHT_BROWSERS_PATH: "",
      PUPPETEER_CACHE_DIR: "",
    };
    const download = (path, script = "exit 9") => {
      t.write({ [path]: `#!/bin/sh\nPATH=${process.env.PATH}\n${script}` });
      chmodSync(t.path(path), 0o755);
      return new RegExp(`${t.path(path)}\\s`);
    };
    for (const path of [
      ".cache/puppeteer/chrome/linux-156.0.1.2/chrome-linux64/chrome",
      ".cache/puppeteer/chrome-headless-shell/linux-156.0.1.2/chrome-headless-shell-linux64/chrome-headless-shell",
      ".cache/ms-playwright/chromium-1200/chrome-linux64/chrome",
      ".cache/ms-playwright/chromium_headless_shell-999/chrome-linux/headless_shell",
      ".cache/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell",
    ]) {
      const named = download(path);
      (await t.run(["doctor"], { env })).exits(3, named);
    }
    t.write({ "elsewhere/chromium_headless_shell-2/unfinished": "" });
    const named = download(
      "elsewhere/chromium_headless_shell-1/chrome-linux/headless_shell",
      'exec chromium-headless-shell "$@"',
    );
    (await t.run(["doctor"], { env: { ...env, PLAYWRIGHT_BROWSERS_PATH: t.path("elsewhere") } })).passes(named);
  },

  async "the port of the run's own browser is closed while the run goes on, for an ordinary user too"(t) {
    copyFileSync(t.binary, t.path("framegate"));
    t.binary = t.path("framegate");
    execFileSync("chmod", ["-R", "a+rwX", t.home]);
    const user = process.getuid() === 0 && { uid: 65534, gid: 65534 };
    for (const browser of BROWSERS) {
      const { release } = await hold(t, { env: { CHROME_PATH: browser, HOME: t.folder }, ...user });
      const [profile] = readdirSync(t.temporary);
      const [port] = readFileSync(join(t.temporary, profile, "DevToolsActivePort"), "utf8").split("\n");
      await assert.rejects(once(connect(Number(port), "127.0.0.1"), "connect"), { code: "ECONNREFUSED" });
      (await release()).passes();
    }
  },

  async "a browser that somebody else reached first is replaced by one with a pipe"(t) {
    const script = 'case "$*" in *-pipe*) exec chromium-headless-shell "$@";; esac; exec node early-visitor.mjs "$@"';
    for (const VISITOR of ["stays", "leaves"]) {
      (await t.measure("draw()", {}, { env: { CHROME_PATH: wrapped(t, script), VISITOR } })).passes();
      assert.deepEqual(startsOf(t), ["port", "pipe"], VISITOR);
    }
    (await t.measure("draw()", {}, { env: { CHROME_PATH: wrapped(t) } })).passes();
    assert.deepEqual(startsOf(t), ["port"]);
  },

  async "where a port could not be closed, none is opened"(t) {
    execFileSync("cc", ["refuse-getfd.c", "-o", "refuse-getfd"], { cwd: t.folder });
    (await t.measure("draw()", {}, { env: { CHROME_PATH: wrapped(t) }, wrapper: ["./refuse-getfd"] })).passes();
    assert.deepEqual(startsOf(t), ["pipe"]);
    (await t.run(["doctor"], { env: { FRAMEGATE_DEVTOOLS: "pip" } })).exits(3, /FRAMEGATE_DEVTOOLS is "pip"/);
  },

  async "the pipe carries large messages both ways, with either browser"(t) {
    const steps = [{ expect: `"${"x".repeat(900_000)}".length`, equals: 900_000 }];
    for (const CHROME_PATH of BROWSERS)
      (await t.measure('console.log("y".repeat(5e6)); draw()', { steps }, { env: { ...PIPE, CHROME_PATH } })).passes();
  },

  async "over the pipe, a browser that dies or does not start is named as the cause"(t) {
    const { running } = await hold(t, { env: PIPE });
    const isMain = ({ command }) => /^[^\0 ]*chromium/.test(command) && !command.includes("--type=");
    process.kill(t.processes().find(isMain).pid, "SIGKILL");
    (await running.ended).exits(3, /browser process died/);
    const broken = wrapped(t, "echo libnss3.so is missing >&2; exit 127");
    (await t.run(["doctor", "--browser", broken], { env: PIPE })).exits(3, /status 127/, /libnss3/);
  },

  async "a browser older than the oldest is refused, and the page is not blamed"(t) {
    const CHROME_PATH = wrapped(t, "exec node old-browser.mjs");
    const run = await t.measure("draw()", {}, { env: { ...PIPE, CHROME_PATH, PRODUCT: "HeadlessChrome/125.0.1.2" } });
    run.exits(3, /is HeadlessChrome\/125.0.1.2, and framegate needs Chromium or Chrome 126 or later/);
  },

  async "text in either browser has the pixels of a headless shell with the machine's own font settings"(t) {
    copyFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", t.path("web.ttf"));
    const text = ["11px sans-serif", "bold 16px serif", "13px absent", "14px web"]
      .map((font) => `<p style="font: ${font}">Quay Street, 12.5 km ☃</p>`)
      .join("");
    const body = `<style>@font-face { font-family: web; src: url(web.ttf) }</style><canvas height="50"></canvas>${text}`;
    const hashes = [];
    for (const CHROME_PATH of [wrapped(t, 'unset FONTCONFIG_FILE; exec chromium-headless-shell "$@"'), ...BROWSERS]) {
      const run = await t.measure("await document.fonts.ready; draw()", { body }, { env: { CHROME_PATH } });
      hashes.push(run.passes().sample.evidence.screenshot.pixelSha256);
    }
    assert.deepEqual(hashes, Array(3).fill(hashes[0]));
  },

  async "the user's own font settings still choose the fonts"(t) {
    t.write({
      "a&b/fonts.conf": `<fontconfig><include>/etc/fonts/fonts.conf</include><match>
        <edit name="family" mode="assign" binding="strong"><string>DejaVu Sans Mono</string></edit></match></fontconfig>`,
    });
    const script = `draw(); const pen = new OffscreenCanvas(1, 1).getContext("2d"); pen.font = "20px sans-serif";
      window.even = pen.measureText("i").width === pen.measureText("W").width`;
    const env = { FONTCONFIG_FILE: t.path("a&b/fonts.conf") };
    (await t.measure(script, { steps: [{ expect: "window.even", equals: true }] }, { env })).passes();
  },

  async "full Chromium starts under a long TMPDIR, and leaves nothing there"(t) {
    const TMPDIR = join(t.temporary, "long-".repeat(40));
    mkdirSync(TMPDIR);
    (await t.measure("draw()", {}, { env: { TMPDIR, CHROME_PATH: "chromium" } })).passes();
    assert.deepEqual(readdirSync(TMPDIR), []);
  },

  async "worklets run, in the page and in a frame of another site"(t) {
    t.write({
      "tone.js": 'registerProcessor("tone", class extends AudioWorkletProcessor { process() {} })',
      "paint.js": 'registerPaint("plain", class { paint() {} })',
      "worklets.js": `await new OfflineAudioContext(1, 128, 8000).audioWorklet.addModule("tone.js");
        await new AudioContext().audioWorklet.addModule("tone.js");
        await CSS.paintWorklet.addModule("paint.js");
        top.postMessage("loaded", "*")`,
      "frame.html": '<script type="module" src="worklets.js"></script>',
    });
    const script = `let loaded = 0; onmessage = () => { if (++loaded === 2) { draw(); window.done = true } };
      other.src = new URL("frame.html", location.href.replace("127.0.0.1", "localhost")); import("./worklets.js")`;
    const body = '<canvas width="200" height="100"></canvas><iframe id="other"></iframe>';
    for (const CHROME_PATH of BROWSERS)
      (await t.measure(script, { body, ready: "window.done", timeoutMs: 20_000 }, { env: { CHROME_PATH } })).passes();
  },
};
