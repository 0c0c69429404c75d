// report.html's script: draws the report that the page holds.
/** @import { Report } from "./report.js" */
import { keepAddress } from "./address.js";
import { el } from "./dom.js";
import { runFacts } from "./facts.js";
import { outlineOf } from "./outline.js";
import { scenarioList } from "./scenarios.js";
import { themeChoice } from "./theme.js";
import { verdictSection } from "./verdict.js";

export function start() {
  /** @type {Report} */
  const report = JSON.parse(document.getElementById("report")?.textContent ?? "");
  const { chapters, general } = outlineOf(report);
  document.title = `${report.evaluation.level}: ${report.corpus.id} · framegate`;
  const main = el("main", "", verdictSection(report, chapters, general));
  document.body.prepend(main);
  const scenarios = scenarioList(chapters);
  const run = runFacts(report);
  main.append(scenarios.element, run, el("footer", "tools", report.generator ?? "framegate", themeChoice()));
  keepAddress(report, scenarios, run);
}
