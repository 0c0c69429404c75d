// 100 small scenarios in fresh contexts, checked for errors and against approved images.
import { join } from "node:path";
import { sameBrowser } from "../browser.mjs";
import { peerFlags } from "../peers/common.mjs";
import { serve } from "../peers/serve.mjs";
import { writeJson, writeSmallPages } from "../small-pages.mjs";
import { alternate, compare, framegate, repository, timed } from "../timing.mjs";

export default async function ({ scratch, rounds = 3 }) {
  const { path, flags } = await sameBrowser(scratch);
  const scenarios = writeSmallPages(scratch, 100).map((scenario) => ({ ...scenario, steps: [{ snapshot: "end" }] }));
  writeJson(join(scratch, "framegate.json"), { schemaVersion: 2, id: "many", scenarios });
  const settings = {
    base: await serve(scratch, {}),
    scratch,
    count: scenarios.length,
    launchOptions: { executablePath: path, args: peerFlags(flags) },
  };
  const playwright = (...more) =>
    timed(
      ["node", "node_modules/@playwright/test/cli.js", "test", "--config", "peers/screenshots.config.mjs", ...more],
      {
        cwd: `${repository}tests/bench`,
        env: { ...process.env, PEER_SETTINGS: JSON.stringify(settings) },
      },
    );
  await timed([framegate, "run", "--quick"], { cwd: scratch, codes: [1] });
  await timed([framegate, "approve"], { cwd: scratch });
  await playwright("--workers=2", "--update-snapshots");
  const results = await alternate(rounds, {
    "framegate run --quick": () => timed([framegate, "run", "--quick"], { cwd: scratch }),
    ...Object.fromEntries(
      [2, 3].map((workers) => [`Playwright Test, ${workers} workers`, () => playwright(`--workers=${workers}`)]),
    ),
  });
  compare("the whole run", results, (run) => run.ms);
}
