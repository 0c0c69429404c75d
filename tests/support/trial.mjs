// What an end-to-end test works with: a scratch copy of its case folder, and the real binary.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { assertValid, formatOf, Outcome } from "./outcome.mjs";

export const repository = join(dirname(fileURLToPath(import.meta.url)), "../..");
const RUN_LIMIT_MS = 300_000;
const OWN_ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(GITHUB_|FRAMEGATE_|CHROME_PATH)/.test(name)),
);

/** Waits for a condition to give something truthy. */
export async function eventually(condition, what) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(10)) {
    const value = condition();
    if (value) return value;
  }
  assert.fail(`timed out waiting for ${what}`);
}

/** A page with a canvas, whose module script sees everything in support/site/draw.js. */
export function pageWith(script, body = '<canvas width="400" height="300"></canvas>') {
  return `<!doctype html><meta charset="utf-8"><style>body { margin: 0 }</style>${body}
<script type="module">import { canvas, draw, open, sleep, frame, spawn } from "/draw.js";\n${script}</script>`;
}

export class Trial {
  transcript = "";
  #cleanups = [];
  #groups = new Set();

  constructor(caseFolder, build) {
    this.binary = join(repository, build, "framegate");
    this.home = fs.mkdtempSync(join(tmpdir(), "fg-"));
    this.folder = join(this.home, "work");
    this.temporary = join(this.home, "tmp");
    fs.mkdirSync(this.temporary);
    fs.cpSync(join(repository, "tests/support/site"), this.folder, { recursive: true });
    fs.cpSync(caseFolder, this.folder, { recursive: true });
  }

  path(name) {
    return join(this.folder, name);
  }

  /** Writes files by name. Anything but text and bytes is written as JSON. */
  write(files) {
    for (const [name, contents] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      const isRaw = typeof contents === "string" || contents instanceof Uint8Array;
      fs.writeFileSync(this.path(name), isRaw ? contents : JSON.stringify(contents, null, 2));
    }
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** A file that framegate wrote, checked against the schema of its format. */
  readValid(name, format) {
    const json = JSON.parse(this.read(name).replace(/^\ufeff/, ""));
    assertValid(format, json);
    return json;
  }

  exists(name) {
    return fs.existsSync(this.path(name));
  }

  /** Writes framegate.json: small, and with one sample, unless the scenarios or `more` say otherwise. */
  corpus(scenarios, more = {}) {
    const defaults = { warmupRuns: 0, measurementRuns: 1, viewport: [400, 300], ...more.defaults };
    const filled = [scenarios]
      .flat()
      .map((given) => ({ id: "s", ...(given.command ? {} : { page: "index.html" }), ...given }));
    this.write({ "framegate.json": { schemaVersion: 2, id: "test", ...more, defaults, scenarios: filled } });
  }

  /** Runs one scenario on a page with this script. `body` is its HTML, and `corpus` holds corpus-level keys. */
  measure(script, { body, corpus, ...scenario } = {}, options = {}) {
    this.write({ "index.html": pageWith(script, body) });
    this.corpus(scenario, corpus);
    return this.run(["run"], options);
  }

  /** Starts the binary. `options` may give `env`, `cwd`, a `wrapper` command and spawn's own options. */
  start(args, { env, cwd = ".", wrapper = [], ...options } = {}) {
    const [program, ...words] = [...wrapper, this.binary, ...args];
    const child = spawn(program, words, {
      cwd: this.path(cwd),
      env: { ...OWN_ENVIRONMENT, TMPDIR: this.temporary, ...env },
      timeout: RUN_LIMIT_MS,
      killSignal: "SIGKILL",
      ...options,
    });
    const outcome = new Outcome(child, this.path(cwd), args);
    outcome.ended = once(child, "close").then(([code, signal]) => {
      this.transcript += `$ framegate ${args.join(" ")}\n${outcome.text.slice(-3000)}[${code ?? signal}]\n`;
      assert.doesNotMatch(outcome.stderr, /Sanitizer|runtime error:/);
      return Object.assign(outcome, { code, signal });
    });
    return outcome;
  }

  /** When each file in a format of ours was last written. */
  #versions(folder = ".", versions = new Map()) {
    for (const entry of fs.readdirSync(this.path(folder), { withFileTypes: true })) {
      const name = join(folder, entry.name);
      if (entry.isDirectory() && entry.name !== ".git") this.#versions(name, versions);
      else if (entry.isFile() && formatOf(name)) versions.set(name, fs.statSync(this.path(name)).mtimeMs);
    }
    return versions;
  }

  /** Runs the binary to its end. It must leave nothing behind, and what it wrote must fit its schema. */
  async run(args, options) {
    const before = this.#versions();
    const outcome = await this.start(args, options).ended;
    await this.assertNothingLeft();
    for (const [name, version] of this.#versions())
      if (version !== before.get(name)) this.readValid(name, formatOf(name));
    return outcome;
  }

  /** The processes of this trial's runs: those that name its temporary folder, and all in a group that one leads. */
  processes() {
    const all = fs.readdirSync("/proc").flatMap((pid) => {
      try {
        const [command, environment, stat] = ["cmdline", "environ", "stat"].map((name) =>
          fs.readFileSync(`/proc/${Number(pid)}/${name}`, "latin1"),
        );
        const [state, , group] = stat.split(") ").at(-1).split(" ");
        const marked = (command + environment).includes(this.temporary);
        if (marked && group === pid) this.#groups.add(group);
        return state === "Z" ? [] : { pid: Number(pid), command, group, marked };
      } catch {
        return [];
      }
    });
    return all.filter(({ marked, group }) => marked || this.#groups.has(group));
  }

  async assertNothingLeft() {
    await eventually(() => !this.processes().length, "every child process to end");
    assert.deepEqual(
      fs.readdirSync(this.temporary).filter((name) => name.startsWith("framegate")),
      [],
    );
  }

  /** Starts a server on loopback. Gives its `url`, its `connections` count and the `requests` that it saw. */
  async serve(handler, host = "127.0.0.1", tls = undefined) {
    const seen = { requests: [], connections: 0 };
    const server = (tls ? createSecureServer : createServer)({ ...tls }, (request, response) => {
      seen.requests.push(request);
      response.setHeader("access-control-allow-origin", "*");
      handler(request, response);
    });
    server.on("connection", (socket) => {
      seen.connections++;
      this.#cleanups.push(() => socket.destroy());
    });
    await once(server.listen(0, host), "listening");
    this.#cleanups.push(() => server.close());
    const { port } = server.address();
    return Object.assign(seen, {
      server,
      port,
      url: `http${tls ? "s" : ""}://${host.includes(":") ? `[${host}]` : host}:${port}`,
    });
  }

  /** A port that was free a moment ago, below those that the kernel hands out by itself. */
  async freePort() {
    for (;;) {
      const port = 20_000 + Math.floor(Math.random() * 10_000);
      const server = createServer().listen(port, "127.0.0.1");
      const isFree = await once(server, "listening").then(
        () => true,
        () => false,
      );
      await new Promise((resolve) => server.close(resolve));
      if (isFree) return port;
    }
  }

  async close() {
    for (const cleanup of this.#cleanups) cleanup();
    for (const { pid } of this.processes()) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It ended by itself in the meantime.
      }
    }
    if (process.env.KEEP) console.log(`kept ${this.folder}`);
    else fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
