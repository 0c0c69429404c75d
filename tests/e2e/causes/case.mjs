// Causes in the user's own code, on small minified builds. tests/bench/planted has the full set of planted changes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { buildApp, corpusOf } from "../../bench/planted/apps.mjs";
import { changes } from "../../bench/planted/changes.mjs";
import { grade } from "../../bench/planted/grade.mjs";

const QUADRATIC = [
  "src/rank.js",
  "scores[index] > 0 ? 1 : 0",
  "scores.filter((other) => other > scores[index]).length",
];
const THROWS = ["src/rank.js", "scores[index] > 0", "scores.none[index] > 0"];
const COUNT_ABOVE = /^countAbove \(src\/rank\.js:2\) ran [\d,]+ more blocks/;

const esbuild = (t, name, ...words) =>
  execFileSync(
    "esbuild",
    [...words, "--bundle", "--minify", "--charset=utf8", "--log-level=error", "--external:/draw.js"],
    {
      cwd: t.path(name),
      encoding: "utf8",
    },
  );

function copySources(t, name, edits) {
  cpSync(t.path("src"), t.path(`${name}/src`), { recursive: true });
  for (const [file, text, replacement] of edits) {
    assert.ok(t.read(`${name}/${file}`).includes(text));
    t.write({ [`${name}/${file}`]: t.read(`${name}/${file}`).replace(text, replacement) });
  }
}

/** Makes the folder NAME/dist, and gives the path of its script, whose name has a hash. */
function build(t, name, sourcemap, ...edits) {
  copySources(t, name, edits);
  const maps = sourcemap ? [`--sourcemap=${sourcemap}`] : [];
  esbuild(t, name, "src/main.js", "--format=esm", "--outdir=dist", "--entry-names=[name]-[hash]", ...maps);
  const script = readdirSync(t.path(`${name}/dist`)).find((file) => file.endsWith(".js"));
  const page = `<!doctype html><meta charset="utf-8"><canvas></canvas><script type="module" src="${script}"></script>`;
  t.write({ [`${name}/dist/index.html`]: page, [`${name}/dist/draw.js`]: t.read("draw.js") });
  return `${name}/dist/${script}`;
}

function ab(t, old = "old/dist", candidate = "new/dist") {
  // A profile that waited for its own sampler to be idle would run out of this, and name nothing.
  t.corpus({ timeoutMs: 15_000 });
  return t.run(["ab", old, candidate, "--quick"]);
}

function run(t, name, ...more) {
  t.corpus({}, { root: `${name}/dist` });
  return t.run(["run", "--output", `${name}-run`, ...more]);
}

function assertCauses(outcome, ...patterns) {
  const { causes = [] } = outcome.scenario;
  assert.equal(causes.length, patterns.length, causes.join("\n"));
  for (const [index, pattern] of patterns.entries()) assert.match(causes[index], pattern);
}

export default {
  async "compare names the function with no build left, and a green run has no cause"(t) {
    build(t, "old", "external");
    build(t, "new", "external", QUADRATIC);
    assertCauses((await run(t, "old", "--quick")).passes());
    await run(t, "new", "--quick");
    for (const name of ["old", "new", "src"]) rmSync(t.path(name), { recursive: true });
    const compared = (await t.run(["compare", "old-run", "new-run"])).exits(1);
    assertCauses(compared, COUNT_ABOVE);
    const files = compared.scenario.findings.map(({ text }) => text).filter((text) => text.startsWith("/main-"));
    assert.match(files.join("\n"), /^\/main-\w+\.js changed \(\+\d+ bytes\), and was \/main-\w+\.js$/);
  },

  async "an inline map and an index map give the same names"(t) {
    build(t, "old", "inline");
    const script = build(t, "new", "linked", QUADRATIC);
    const section = { offset: { line: 1, column: 6 }, map: JSON.parse(t.read(`${script}.map`)) };
    t.write({
      [script]: `// A banner\n/*é */${t.read(script)}`,
      [`${script}.map`]: { version: 3, sections: [section] },
    });
    assertCauses(await ab(t), COUNT_ABOVE);
  },

  async "without a usable map, the minified place and the way to better"(t) {
    const long = ["src/main.js", "const gl", `window.name = "${"x".repeat(600)}"; const gl`];
    build(t, "old", null, long);
    const script = build(t, "new", null, long, QUADRATIC);
    const place = /^\/main-\w+\.js:1:\d+ ran [\d,]+ more blocks/;
    assertCauses(await ab(t), place, /give every build source maps/);
    t.write({ [`${script}.map`]: { version: 3, sources: [], mappings: "AAAA" } });
    assertCauses(await ab(t), place, /the source map \/main-\w+\.js\.map cannot be used: its mappings are malformed/);
  },

  async "a map for one build only blames nobody"(t) {
    build(t, "old", null);
    build(t, "new", "linked", QUADRATIC);
    assertCauses(await ab(t), /^possibly \/main-\w+\.js$/, /give every build source maps/);
  },

  async "an exception's stack goes through the map of the user's server, and no other server is asked"(t) {
    const script = build(t, "new", "linked", THROWS);
    const own = await t.serve(({ url }, response) => {
      const name = `new/dist${url}`;
      response.writeHead(t.exists(name) ? 200 : 404, {
        "content-type": url.endsWith(".html") ? "text/html" : "text/javascript",
      });
      response.end(t.exists(name) ? t.read(name) : "");
    });
    t.corpus({}, { server: { url: `${own.url}/` } });
    const mapped = await t.run(["run", "--quick"]);
    assertCauses(mapped, /^countAbove \(src\/rank\.js:2\) threw: Uncaught TypeError/);
    const stack = [
      "countAbove (src/rank.js:2)",
      "rankStops (src/rank.js:7)",
      "rankStops (src/rank.js:7)",
      "src/main.js:6",
    ];
    assert.deepEqual(mapped.sample.errors.page[0].stack, stack);

    const other = await t.serve((_request, response) => response.end(t.read(`${script}.map`)));
    t.write({ [script]: t.read(script).replace("sourceMappingURL=", `sourceMappingURL=${other.url}/moved-`) });
    rmSync(t.path(`${script}.map`));
    assert.match((await t.run(["run", "--quick"])).scenario.causes[0], /\/main-\w+\.js:1\b/);
    assert.equal(other.connections, 0);
  },

  async "a worker that is made from a blob"(t) {
    for (const [name, edits] of [
      ["old", []],
      ["new", [QUADRATIC]],
    ]) {
      copySources(t, `${name}-worker`, [...edits, ["src/rank.js", "export function", "rankStops(600);\nfunction"]]);
      const source = JSON.stringify(esbuild(t, `${name}-worker`, "src/rank.js", "--sourcemap=inline"));
      const start = () => `new Worker(URL.createObjectURL(new Blob([${source}]))) && 1`;
      build(t, name, "linked", ["src/main.js", "rankStops(600)", start]);
    }
    assertCauses(await ab(t), COUNT_ABOVE);
  },

  async "a page that no longer rests"(t) {
    const spin = "function spin() {\n  draw(0, gl);\n  requestAnimationFrame(spin);\n}\nspin();";
    build(t, "old", "linked");
    build(t, "new", "linked", ["src/main.js", "draw(0, gl);", spin]);
    assert.match((await ab(t)).scenario.causes[0], /^spin \(src\/main\.js:7\) keeps asking for frames/);
  },

  async "a slower request and the stage that waits for it"(t) {
    let delayMs = 0;
    const api = await t.serve((_request, response) => sleep(delayMs).then(() => response.end("{}")));
    const load = `const start = performance.now(); await fetch("${api.url}/stops"); performance.measure("stops", { start });`;
    build(t, "new", "linked", ["src/main.js", "const gl", `${load} const gl`]);
    await run(t, "new");
    cpSync(t.path("new-run"), t.path("quick"), { recursive: true });
    delayMs = 4000;
    const slow = await run(t, "new", "--baseline", "quick");
    assertCauses(slow, /^the request for \S+\/stops went from/, /^the stage "stops" went from/);
  },

  async "a package that changed, a caller that uses it more, and a module that is new"(t) {
    const install = (name, version) =>
      cpSync(t.path(`../packages/declutter-${version}`), t.path(`${name}/node_modules/declutter`), { recursive: true });
    cpSync(new URL("../../bench/planted/packages", import.meta.url), t.path("../packages"), { recursive: true });
    const use = (count) => [
      ["src/rank.js", "function countAbove", 'import { declutter } from "declutter";\nfunction countAbove'],
      ["src/rank.js", "return scores.reduce", `declutter(Array(${count}).fill([0, 0])); return scores.reduce`],
    ];
    for (const [name, version] of Object.entries({ old: "1.0.0", new: "1.1.0", more: "1.0.0" })) install(name, version);
    t.write({ "more/src/names.js": `window.names = ${JSON.stringify(Array(9000).fill("a stop"))};` });
    build(t, "old", "external", ...use(300));
    build(t, "new", "external", ...use(300));
    build(t, "more", "external", ...use(500_000), ["src/main.js", "const gl", 'import "./names.js"; const gl']);
    assertCauses(await ab(t), /^declutter went from 1\.0\.0 to 1\.1\.0, and ran [\d,]+ more blocks/);
    assertCauses(
      await ab(t, "old/dist", "more/dist"),
      /^rankStops \(src\/rank\.js:\d+\) takes \d+ ms more in a CPU profile, and declutter ran/,
      /^src\/names\.js is new, and adds 81\.0 kB to \/main-\w+\.js$/,
    );
  },

  async "a planted change in the worker of a Vite and MapLibre app"(t) {
    const change = changes.find(({ id }) => id === "quadratic-worker");
    const old = await buildApp(change.app, t.path("old"));
    const candidate = await buildApp(change.app, t.path("new"), change);
    t.write({ "framegate.json": corpusOf(change.app) });
    const { causes } = (await t.run(["ab", old, candidate, "--quick"])).scenario;
    assert.equal(grade(change, causes), "named", `${causes}`);
    assert.match(causes[0], /\(src\/timetable\.js/);
  },
};
