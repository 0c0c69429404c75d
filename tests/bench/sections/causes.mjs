// How often the first line of an explanation names a planted change. ONLY=id,id selects among the changes.
import { join } from "node:path";
import { buildApp, corpusOf } from "../planted/apps.mjs";
import { changes } from "../planted/changes.mjs";
import { grade } from "../planted/grade.mjs";
import { writeJson } from "../small-pages.mjs";
import { framegate, readJson, timed } from "../timing.mjs";

export default async function ({ scratch }) {
  const wanted = changes.filter(({ id }) => process.env.ONLY?.split(",").includes(id) ?? true);
  const tally = { named: 0, missed: 0, wrong: 0 };
  const originals = {};
  for (const change of wanted) {
    const { id, app } = change;
    originals[app] ??= await buildApp(app, join(scratch, app));
    const changed = await buildApp(app, join(scratch, id), change);
    writeJson(join(scratch, "framegate.json"), corpusOf(app));
    const command = [framegate, "ab", originals[app], changed, ...(change.timed ? [] : ["--quick"])];
    const { ms } = await timed(command, { cwd: scratch, codes: [0, 1] });
    const { scenarios, evaluation } = readJson(join(scratch, "framegate-artifact/report.json"));
    const outcome = grade(change, scenarios[0].causes);
    tally[outcome]++;
    console.log(`${outcome.padEnd(8)}${id} (${change.row}, ${evaluation.level}, ${(ms / 1000).toFixed(0)} s)`);
    for (const line of scenarios[0].causes ?? []) console.log(`          ${line}`);
  }
  console.log(`of ${wanted.length} changes, ${tally.named} named, ${tally.missed} missed, ${tally.wrong} wrong`);
}
