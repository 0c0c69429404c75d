// The top of the page: the verdict, its reasons and what to do next.
/** @import { Chapter, Item, Level, Report } from "./report.js" */
import { approveCommand, reproCommand } from "./commands.js";
import { el } from "./dom.js";
import { enlargeable } from "./enlarge.js";
import { lead } from "./findings.js";
import { counted, dotted } from "./format.js";
import { isTrouble, levelIcon, WORST_FIRST } from "./levels.js";
import { linkTo } from "./links.js";
import { exhibitOf } from "./loads.js";
import { reasonList } from "./reasons.js";
import { firstFew } from "./widgets.js";

/** @type {Record<Level, string>} */
const VERDICT_TITLES = {
  failure: "Failure",
  "not-compared": "Not compared",
  warning: "Warning",
  pass: "Pass",
  "n/a": "Nothing was checked",
};

/** @type {Record<Level, string>} */
const OUTCOMES = {
  failure: "failed",
  "not-compared": "not compared",
  warning: "warned",
  pass: "passed",
  "n/a": "not checked",
};

/** @param {Report} report @param {Chapter[]} chapters @param {Item[]} general */
function tally({ evaluation, leftOut }, chapters, general) {
  const outcomes = WORST_FIRST.map((level) => ({
    level,
    count: chapters.filter((each) => each.level === level).length,
  }))
    .filter(({ count }) => count)
    .map(({ level, count }, index) => `${index ? count : counted(count, "scenario")} ${OUTCOMES[level]}`);
  const problems = general.filter(isTrouble).length;
  return dotted(
    dotted(...outcomes) || "No scenario ran",
    leftOut?.length && `${leftOut.length} left out`,
    problems && `${counted(problems, "problem")} with the whole run`,
    evaluation.strict && evaluation.level === "failure" && "with --strict",
  );
}

/** @param {Report} report */
function subject({ corpus, baseline, label, gitCommit, generatedAt, environment }) {
  const candidate = label ?? gitCommit?.slice(0, 10);
  const old = baseline && `${baseline.label ?? baseline.gitCommit?.slice(0, 10) ?? "the baseline"} → `;
  const browser = environment.browser && `${environment.browser} ${environment.browserVersion ?? ""}`;
  const time = generatedAt?.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC");
  const builds = old ? `${old}${candidate ?? "this run"}` : candidate;
  return el("p", "subject", el("b", "", dotted(corpus.id, builds)), el("span", "", dotted(browser, time)));
}

/** @param {Chapter} chapter */
function troubleGroup({ report, scenario, items }) {
  const check = scenario.pixelChecks?.find(({ outcome }) => outcome !== "same");
  const path = check?.diff ?? check?.actual ?? exhibitOf(scenario)?.evidence?.screenshot?.path;
  return el(
    "div",
    "trouble",
    el(
      "div",
      "",
      el("h2", "", el("a", { href: linkTo(scenario.id) }, scenario.id)),
      lead(scenario),
      firstFew(items.filter(isTrouble), 4, (part) => reasonList(report, part), "reasons"),
    ),
    path && enlargeable(path, `${scenario.id}: ${check?.diff ? "the difference" : "the picture"}`, "thumbnail"),
    el("div", "commands", approveCommand(scenario), reproCommand(scenario)),
  );
}

/** @param {Report} report @param {Chapter[]} chapters @param {Item[]} general */
export function verdictSection(report, chapters, general) {
  const { level } = report.evaluation;
  const troubled = chapters.filter(isTrouble);
  const remarks = general.filter((item) => item.level !== "pass");
  const title = el(
    "div",
    "",
    el("h1", "", VERDICT_TITLES[level] ?? level),
    el("p", "tally", tally(report, chapters, general)),
  );
  /** @param {Item[]} items */
  const group = (items) =>
    items.length &&
    el(
      "div",
      "trouble",
      el(
        "div",
        "",
        firstFew(items, 6, (part) => reasonList(report, part), "reasons"),
      ),
    );
  return el(
    "section",
    "verdict card",
    el("header", { "data-level": level }, levelIcon(level), title, subject(report)),
    group(remarks.filter(isTrouble)),
    firstFew(troubled, 5, (part) => part.map(troubleGroup), "scenarios with reasons"),
    group(remarks.filter((item) => !isTrouble(item))),
  );
}
