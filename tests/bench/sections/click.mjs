// The time to a verdict on a click of a heavy app that is 10% slower.
import { join } from "node:path";
import { timedAb, writeBuild, writeMapCorpus } from "../builds.mjs";
import { reportVerdicts } from "../peers/tachometer.mjs";
import { spin } from "../small-pages.mjs";
import { alternate, readJson } from "../timing.mjs";

const [PARCEL, RIVER] = [
  [873, 403],
  [1050, 460],
];
const pick = { click: PARCEL, until: "app.selectedId !== null", name: "pick" };
const undo = [{ click: RIVER, until: "app.selectedId === null" }];

/** A click on the parcel sorts and groups a table, and then draws. */
const heavyClick = (more = "") => `addEventListener("pointerdown", ({ clientX }) => {
  if (clientX !== ${PARCEL[0]}) return;
  const rows = Array.from({ length: 60000 }, (_, id) => ({ id, name: "row " + ((id * 7919) % 60000) }));
  window.groups = Object.groupBy(rows.sort((a, b) => (a.name < b.name ? -1 : 1)), ({ id }) => id % 100);
  ${more}
}, true);`;

export default async function ({ scratch, rounds = 3 }) {
  writeMapCorpus(scratch, [{ ...pick, undo }], "steps.pick.warmLatencyMs");
  const withUndo = (candidate) => timedAb(scratch, "old", candidate);
  writeBuild(scratch, "old", heavyClick());
  writeBuild(scratch, "same", heavyClick("/* other bytes */"));
  const equivalent = await withUndo("same");
  const { median } = readJson(join(scratch, "framegate-artifact/report.json")).scenarios[0].summary[
    "steps.pick.warmLatencyMs"
  ];
  console.log(
    `a click takes ${median.toFixed(0)} ms. Equivalent builds: ${equivalent.says}, in ${(equivalent.ms / 1000).toFixed(0)} s`,
  );
  writeBuild(scratch, "slower", heavyClick(spin(median / 10)));
  reportVerdicts(
    "a click that is 10% slower",
    await alternate(rounds, { "both builds open": () => withUndo("slower") }),
  );
}
