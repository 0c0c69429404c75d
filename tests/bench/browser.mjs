// The browser and the flags that framegate uses, for the peers to use too.
import { join } from "node:path";
import { framegate, readJson, runFlagship, timed } from "./timing.mjs";

/** `quick` asks for the flags of a run that takes no times. */
export async function sameBrowser(scratch, { quick = false } = {}) {
  const output = join(scratch, "first");
  await runFlagship(output, quick ? "--quick" : "--samples=1");
  const path = / at (\S+)/.exec((await timed([framegate, "doctor"])).stdout)[1];
  return { path, flags: readJson(join(output, "report.json")).environment.browserFlags };
}
