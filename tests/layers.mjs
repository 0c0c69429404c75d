// Checks the rule of the layers in docs/architecture.md.
// usage: node tests/layers.mjs [ROOT]
import { globSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";

/** From the bottom up. A folder may include itself and those before it. */
const LAYERS = "base capture model stats config network browser judge explain artifact measure plan ci cli".split(" ");
/** These may include nothing else, although it lies below them. */
const ONLY = { judge: ["base", "model", "stats"], explain: ["base", "model", "stats"], stats: ["base", "model"] };
const IO = /^base\/(file|process|git|clock|path|platform|parallel)\.h$/;
const PROTOCOL_NAME = /"[A-Z][a-z][A-Za-z]*\.[a-z][A-Za-z]+"|\b(?:cdp_\w+|tab_post)\(/;

const root = process.argv[2] ?? ".";
const problems = [];
/** What each module includes. A module is a header with its source file, or a script. */
const graph = new Map();

const layerOf = (path) => path.split("/")[0];
const moduleOf = (path) => path.replace(/\.[ch]$/, "");

function checkInclude(path, included) {
  const [from, to] = [layerOf(path), layerOf(included)];
  const gateOf = (name) => /^ci\/(\w+)\//.exec(name)?.[1];
  if (LAYERS.indexOf(to) > LAYERS.indexOf(from) || !LAYERS.includes(to)) return `${to}/ is not below ${from}/`;
  if (ONLY[from] && to !== from && (!ONLY[from].includes(to) || IO.test(included))) return `${from}/ must stay pure`;
  if (from === "ci" && gateOf(included) && gateOf(included) !== gateOf(path)) return "only cli/ knows of a gate";
}

for (const file of globSync("{driver,capture}/**/*.{c,h,js}", { cwd: root }).sort()) {
  const path = file.replace(/^driver\//, "");
  const text = readFileSync(join(root, file), "utf8");
  const isScript = file.endsWith(".js");
  const includes = [...text.matchAll(isScript ? /^(?:import .*|\}) from "(.+)"/gm : /^#include "(.+)"/gm)].map(
    ([, name]) => (isScript ? normalize(join(dirname(path), name)) : name),
  );
  graph.set(moduleOf(path), [...(graph.get(moduleOf(path)) ?? []), ...includes.map(moduleOf)]);
  if (isScript) continue;
  if (!LAYERS.includes(layerOf(path))) problems.push(`${file}: its folder is not among the layers`);
  for (const included of includes) {
    const problem = checkInclude(path, included);
    if (problem) problems.push(`${file}: includes ${included}, but ${problem}`);
  }
  const name = layerOf(path) !== "browser" && PROTOCOL_NAME.exec(text);
  if (name) problems.push(`${file}: has ${name[0]}, but only browser/ speaks the DevTools protocol`);
}

const finished = new Set();
function findCircles(trail) {
  const module = trail.at(-1);
  for (const next of new Set(graph.get(module))) {
    if (next === module || finished.has(next)) continue;
    if (trail.includes(next)) problems.push(`a circle: ${[...trail.slice(trail.indexOf(next)), next].join(" -> ")}`);
    else findCircles([...trail, next]);
  }
  finished.add(module);
}
for (const module of graph.keys()) if (!finished.has(module)) findCircles([module]);

for (const problem of problems) console.error(problem);
process.exit(problems.length ? 1 : 0);
