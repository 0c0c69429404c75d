// Builds one town as a minified app that exposes no global, with any of four libraries.
// usage: node tests/e2e/maps/site.mjs FOLDER [maplibre | deck | openlayers | leaflet]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../support/trial.mjs";

const MAPLIBRE_FILES = {
  "maplibre-gl-worker.mjs": "maplibre-gl/dist/maplibre-gl-worker.mjs",
  "inter.woff2": "@fontsource/inter/files/inter-latin-500-normal.woff2",
};

/** Each of `edits` is [old, new], and is made in the one source file that has the old text. */
export function buildSite(folder, library = "maplibre", edits = []) {
  const sources = join(folder, "src");
  cpSync(join(import.meta.dirname, "src"), sources, { recursive: true });
  const paths = [`${library}.js`, "town.js", "index.html"].map((name) => join(sources, name));
  for (const [old, replacement] of edits) {
    const path = paths.find((candidate) => readFileSync(candidate, "utf8").includes(old));
    assert.ok(path, `no source has ${old}`);
    writeFileSync(path, readFileSync(path, "utf8").replace(old, replacement));
  }
  writeFileSync(join(folder, "app.css"), "");
  const options = "--bundle --minify --format=esm --sourcemap --loader:.png=dataurl --log-level=error".split(" ");
  const NODE_PATH = ["node_modules", "tests/node_modules"].map((name) => join(repository, name)).join(":");
  execFileSync("esbuild", [paths[0], ...options, `--outfile=${join(folder, "app.js")}`], {
    env: { ...process.env, NODE_PATH },
  });
  renameSync(join(sources, "index.html"), join(folder, "index.html"));
  rmSync(sources, { recursive: true });
  if (library === "maplibre")
    for (const [name, path] of Object.entries(MAPLIBRE_FILES))
      cpSync(join(repository, "node_modules", path), join(folder, name));
}

if (import.meta.main) buildSite(process.argv[2], process.argv[3]);
