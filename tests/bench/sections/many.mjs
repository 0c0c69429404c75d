// 100 small scenarios in fresh contexts, checked for errors and against approved images.
import { join } from "node:path";
import { sameBrowser } from "../browser.mjs";
import { launchBare } from "../peers/bare.mjs";
import { finished, peerFlags } from "../peers/common.mjs";
import { playwrightTest } from "../peers/playwright-test.mjs";
import { serve } from "../peers/serve.mjs";
import { writeJson, writeSmallPages } from "../small-pages.mjs";
import { alternate, compare, framegate, timed } from "../timing.mjs";

/** Only loads each page and takes its screenshot, three at a time in one browser: each in a fresh context, unless it `shares` tabs. */
async function floor({ base, count, launchOptions }, shares = false) {
  const start = performance.now();
  const browser = launchBare(launchOptions.executablePath, launchOptions.args, { width: 1280, height: 800 });
  let next = 0;
  const work = async () => {
    let page;
    for (let index = next++; index < count; index = next++) {
      const context = shares && page ? undefined : await browser.newContext();
      page = (await context?.newPage()) ?? page;
      await page.goto(`${base}p${index}.html`);
      await page.evaluate(finished("window.ready"));
      await page.screenshot({ optimizeForSpeed: true });
      if (!shares) await context.close();
    }
  };
  await Promise.all([work(), work(), work()]);
  await browser.close();
  return { ms: performance.now() - start };
}

export default async function ({ scratch, rounds = 3 }) {
  const { path, flags } = await sameBrowser(scratch, { quick: true });
  const scenarios = writeSmallPages(scratch, 100).map((scenario) => ({ ...scenario, steps: [{ snapshot: "end" }] }));
  writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "many", scenarios });
  const settings = {
    base: await serve(scratch, {}),
    scratch,
    count: scenarios.length,
    launchOptions: { executablePath: path, args: peerFlags(flags) },
  };
  const playwright = playwrightTest("screenshots", settings);
  await timed([framegate, "run", "--quick"], { cwd: scratch, codes: [1] });
  await timed([framegate, "approve"], { cwd: scratch });
  await playwright("--workers=2", "--update-snapshots");
  const results = await alternate(rounds, {
    "framegate run --quick": () => timed([framegate, "run", "--quick"], { cwd: scratch }),
    ...Object.fromEntries(
      [2, 3].map((workers) => [`Playwright Test, ${workers} workers`, () => playwright(`--workers=${workers}`)]),
    ),
    "the floor: a bare client": () => floor(settings),
    "the same, sharing its tabs": () => floor(settings, true),
  });
  compare("the whole run", results, (run) => run.ms);
}
