// Builds the apps of the planted changes, each with its own bundler and its own way of keeping source maps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { harmlessEdit } from "./changes.mjs";

const here = import.meta.dirname;
const repository = join(here, "../../..");

const esbuild = (sourcemap) => (folder) =>
  execFileSync(
    "esbuild",
    [
      "src/main.js",
      "--bundle",
      "--minify",
      "--format=esm",
      "--outdir=dist",
      "--log-level=error",
      `--sourcemap=${sourcemap}`,
    ],
    { cwd: folder },
  );

async function vite(root) {
  const { build } = await import("vite");
  const options = { sourcemap: true, target: "esnext", reportCompressedSize: false };
  await build({ root, configFile: false, logLevel: "error", build: options });
}

async function webpack(context) {
  const { default: compile } = await import("webpack");
  const output = { path: join(context, "dist"), filename: "main.js" };
  const stats = await promisify(compile)({
    context,
    mode: "production",
    entry: "./src/main.js",
    devtool: "hidden-source-map",
    output,
  });
  assert.ok(!stats.hasErrors(), stats.toString("errors-only"));
}

const click = (text) => ({ click: [200, 150], name: "pick", until: { selector: "#status", text } });
const cycle = [
  { click: "#open", until: { selector: "#status", text: "2 parts" } },
  { click: "#close", until: { selector: "#status", text: "1 parts" } },
];

const APPS = {
  trams: { bundle: vite, scenario: { ready: { selector: "#status", text: "departures" }, steps: [click("Stop")] } },
  depots: {
    bundle: esbuild("external"),
    scenario: { ready: { selector: "#status", text: "depots" }, steps: [click("Saved")] },
  },
  parks: { bundle: webpack, scenario: { ready: { selector: "#status", text: "parks" }, steps: [click("Area")] } },
  tower: { bundle: esbuild("inline"), scenario: { steps: [...cycle, { repeat: 6, name: "annex", steps: cycle }] } },
};

function applyEdit(folder, [name, text, replacement]) {
  const before = readFileSync(join(folder, name), "utf8");
  assert.ok(before.includes(text), `${name} lacks ${text}`);
  writeFileSync(join(folder, name), before.replace(text, replacement));
}

/** Stands in for npm: the repository's libraries are linked, and the app's own dependency is copied. */
function install(folder, app) {
  const modules = join(folder, "node_modules");
  mkdirSync(modules);
  for (const [from, names] of [
    ["node_modules", ["@deck.gl", "maplibre-gl"]],
    ["tests/node_modules", ["ol", "pako", "three"]],
  ])
    for (const name of names) symlinkSync(join(repository, from, name), join(modules, name));
  if (!readdirSync(join(here, app)).includes("package.json")) return;
  for (const [name, version] of Object.entries(JSON.parse(readFileSync(join(folder, "package.json"))).dependencies))
    cpSync(join(here, "packages", `${name}-${version}`), join(modules, name), { recursive: true });
}

/** Builds the app in `folder`, with the change if one is given. Gives the folder that is to be served. */
export async function buildApp(app, folder, change) {
  cpSync(join(here, app), folder, { recursive: true });
  const postcodes = Array.from({ length: 20_000 }, (_, index) => `Postcode ${index * 7919}`);
  writeFileSync(join(folder, "src/postcodes.js"), `export default ${JSON.stringify(postcodes, null, 2)};\n`);
  if (change) applyEdit(folder, change.edit);
  if (change?.harmless) applyEdit(folder, harmlessEdit);
  install(folder, app);
  await APPS[app].bundle(folder);
  cpSync(join(folder, "index.html"), join(folder, "dist/index.html"), { force: false });
  return join(folder, "dist");
}

export function corpusOf(app) {
  const scenario = { id: app, page: "index.html", viewport: [400, 300], ...APPS[app].scenario };
  return { schemaVersion: 2, id: "planted", scenarios: [scenario] };
}
