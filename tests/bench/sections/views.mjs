// Twenty views of a labelled MapLibre map with a snapshot of each, as two scenarios, beside Playwright Test.
import { join } from "node:path";
import { buildSite } from "../../e2e/maps/site.mjs";
import { sameBrowser } from "../browser.mjs";
import { launchBare } from "../peers/bare.mjs";
import { peerFlags } from "../peers/common.mjs";
import { playwrightTest } from "../peers/playwright-test.mjs";
import { serve } from "../peers/serve.mjs";
import { writeJson } from "../small-pages.mjs";
import { alternate, compare, framegate, timed } from "../timing.mjs";

const view = (index) => ({
  center: [13.4 + 0.02 * Math.cos(index * 2.4), 52.5 + 0.012 * Math.sin(index * 2.4)],
  zoom: 12.6 + (index % 5) * 0.6,
  bearing: (index % 4) * 20,
});
export const tours = [0, 10].map((first) =>
  Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`view${first + index}`, view(first + index)])),
);

/** In the page: leaves out every draw and every fade, and gives a function that draws one frame of a finished view. */
async function showOnlyLastFrames() {
  let draws = false;
  for (const name of ["drawElements", "drawArrays", "clear"]) {
    const native = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      if (draws) native.apply(this, args);
    };
  }
  while (!window.map?.loaded()) await new Promise((resolve) => setTimeout(resolve, 20));
  window.map._fadeDuration = 0;
  window.show = async (camera) => {
    await window.map.jumpTo(camera).once("idle");
    draws = true;
    window.map.redraw();
    draws = false;
  };
}

/** Draws each view once and takes its screenshot. It counts nothing, checks nothing and stores nothing. */
async function floor(base, { executablePath, args }) {
  const start = performance.now();
  const browser = launchBare(executablePath, args, { width: 1280, height: 800 });
  const travel = async (tour) => {
    const page = await (await browser.newContext()).newPage();
    await page.goto(`${base}index.html`);
    await page.evaluate(`(${showOnlyLastFrames})()`);
    for (const camera of Object.values(tour)) {
      await page.evaluate(`show(${JSON.stringify(camera)})`);
      await page.screenshot({ optimizeForSpeed: true });
    }
  };
  await Promise.all(tours.map(travel));
  await browser.close();
  return { ms: performance.now() - start };
}

export default async function ({ scratch, rounds = 3 }) {
  const { path, flags } = await sameBrowser(scratch, { quick: true });
  // The peer needs a global to move the map by.
  buildSite(scratch, "maplibre", [["const map = new", "const map = window.map = new"]]);
  const scenarios = tours.map((tour, index) => ({ id: `tour${index}`, page: "index.html", steps: [{ tour }] }));
  writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "views", scenarios });
  const launchOptions = { executablePath: path, args: peerFlags(flags) };
  const base = await serve(scratch, {});
  const playwright = playwrightTest("views", { base, scratch, tours, launchOptions });
  await timed([framegate, "run", "--quick"], { cwd: scratch, codes: [1] });
  await timed([framegate, "approve"], { cwd: scratch });
  await playwright("--workers=2", "--update-snapshots");
  const results = await alternate(rounds, {
    "framegate run --quick": () => timed([framegate, "run", "--quick"], { cwd: scratch }),
    "Playwright Test, 2 workers": () => playwright("--workers=2"),
    "the floor: a bare client": () => floor(base, launchOptions),
  });
  compare("the whole run", results, (run) => run.ms);
}
