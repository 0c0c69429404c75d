// Twenty views of a labelled MapLibre map with a snapshot of each, as two scenarios, beside Playwright Test.
import { join } from "node:path";
import { buildSite } from "../../e2e/maps/site.mjs";
import { sameBrowser } from "../browser.mjs";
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

export default async function ({ scratch, rounds = 3 }) {
  const { path, flags } = await sameBrowser(scratch);
  // The peer needs a global to move the map by.
  buildSite(scratch, "maplibre", [["const map = new", "const map = window.map = new"]]);
  const scenarios = tours.map((tour, index) => ({ id: `tour${index}`, page: "index.html", steps: [{ tour }] }));
  writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "views", scenarios });
  const launchOptions = { executablePath: path, args: peerFlags(flags) };
  const playwright = playwrightTest("views", { base: await serve(scratch, {}), scratch, tours, launchOptions });
  await timed([framegate, "run", "--quick"], { cwd: scratch, codes: [1] });
  await timed([framegate, "approve"], { cwd: scratch });
  await playwright("--workers=2", "--update-snapshots");
  const results = await alternate(rounds, {
    "framegate run --quick": () => timed([framegate, "run", "--quick"], { cwd: scratch }),
    "Playwright Test, 2 workers": () => playwright("--workers=2"),
  });
  compare("the whole run", results, (run) => run.ms);
}
