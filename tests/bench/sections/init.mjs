// `init` on a minified MapLibre app that responds to a click, in loads of the journey that it writes.
import { join } from "node:path";
import { buildSite } from "../../e2e/maps/site.mjs";
import { timeOfALoad } from "../builds.mjs";
import { framegate, spread, timed } from "../timing.mjs";

export default async function ({ scratch, rounds = 3 }) {
  const [seconds, loads] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const cwd = join(scratch, `${round}`);
    buildSite(join(cwd, "dist"));
    const { ms } = await timed([framegate, "init", "dist"], { cwd });
    seconds.push(ms / 1000);
    loads.push(ms / (await timeOfALoad(cwd)));
  }
  console.log(`init takes ${spread(seconds, " s")}, which is ${spread(loads, " loads")}`);
}
