// 2,000 tiles of 10 kB fetched by a page: served plainly, and replayed from a HAR file. Times are the page's own.
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { sameBrowser } from "../browser.mjs";
import { peerFlags } from "../peers/common.mjs";
import { serve } from "../peers/serve.mjs";
import { writeJson } from "../small-pages.mjs";
import { alternate, compare, framegate, readJson, timed } from "../timing.mjs";

const REMOTE = "https://tiles.test/";
const TILES = 2000;
const PAGE = `<!doctype html><p>Tiles</p><script type="module">const start = performance.now(); let next = 0;
  await Promise.all(Array.from({ length: 16 }, async () => {
    while (next < ${TILES}) await (await fetch(location.search.slice(1) + next++ + ".pbf")).arrayBuffer(); }));
  window.tilesMs = performance.now() - start;</script>`;

function writeTiles(scratch) {
  mkdirSync(join(scratch, "tiles"));
  const entries = Array.from({ length: TILES }, (_tile, index) => {
    const tile = randomBytes(10_000);
    writeFileSync(join(scratch, `tiles/${index}.pbf`), tile);
    const content = {
      size: tile.length,
      mimeType: "application/x-protobuf",
      encoding: "base64",
      text: tile.toString("base64"),
    };
    return {
      request: { method: "GET", url: `${REMOTE}${index}.pbf`, headers: [] },
      response: { status: 200, headers: [{ name: "access-control-allow-origin", value: "*" }], content },
    };
  });
  writeJson(join(scratch, "tiles.har"), { log: { version: "1.2", entries } });
  writeFileSync(join(scratch, "index.html"), PAGE);
}

export default async function ({ scratch, rounds = 5 }) {
  const { path, flags } = await sameBrowser(scratch);
  writeTiles(scratch);
  const ours = async (from, replay) => {
    const scenario = {
      id: "s",
      page: `index.html?${from}`,
      canvas: false,
      ready: "window.tilesMs",
      replay,
      steps: [{ report: "tilesMs", name: "tilesMs" }],
    };
    writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "replay", scenarios: [scenario] });
    await timed([framegate, "run", "--samples", "1"], { cwd: scratch });
    return readJson(join(scratch, "framegate-artifact/report.json")).scenarios[0].summary["stages.tilesMs"].median;
  };
  const base = await serve(scratch, {});
  const theirs = async (from, har) => {
    const browser = await chromium.launch({ executablePath: path, args: peerFlags(flags) });
    let ms;
    for (let load = 0; load < 2; load++) {
      const page = await browser.newPage();
      if (har) await page.routeFromHAR(join(scratch, har), { url: `${REMOTE}**` });
      await page.goto(`${base}index.html?${from}`, { waitUntil: "commit" });
      ms = await (await page.waitForFunction("window.tilesMs", null, { polling: 100, timeout: 120_000 })).jsonValue();
      await page.close();
    }
    await browser.close();
    return ms;
  };
  const results = await alternate(rounds, {
    framegate: async () => ({ plain: await ours("tiles/"), replayed: await ours(REMOTE, "tiles.har") }),
    Playwright: async () => ({ plain: await theirs("tiles/"), replayed: await theirs(REMOTE, "tiles.har") }),
  });
  compare("served plainly", results, (run) => run.plain);
  compare("replayed", results, (run) => run.replayed);
  compare("the overhead of replay", results, (run) => run.replayed - run.plain);
}
