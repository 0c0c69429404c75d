// The top of the page: the verdict, its reasons and what to do next.
/** @import { Chapter, Item, Level, Report } from "./report.js" */
import { nextCommands } from "./commands.js";
import { el } from "./dom.js";
import { counted, dotted } from "./format.js";
import { picture } from "./images.js";
import { isTrouble, levelIcon } from "./levels.js";
import { linkTo } from "./links.js";
import { exhibitOf } from "./outline.js";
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

/** @param {Report} report */
function tally({ evaluation: { items = [], strict }, scenarios, leftOut }) {
  const [failures, uncompared, warnings, passes] = ["failure", "not-compared", "warning", "pass"].map(
    (level) => items.filter((item) => item.level === level).length,
  );
  return dotted(
    counted(scenarios.length, "scenario"),
    failures && counted(failures, "failure"),
    uncompared && `${uncompared} not compared`,
    warnings && `${counted(warnings, "warning")}${strict ? " (--strict: warnings fail)" : ""}`,
    `${counted(passes, "check")} passed`,
    leftOut?.length && `${leftOut.length} left out`,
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
      firstFew(items.filter(isTrouble), 4, (part) => reasonList(report, part), "reasons"),
    ),
    path && el("div", "thumbnail", picture(path, "")),
  );
}

/** @param {Report} report @param {Chapter[]} chapters @param {Item[]} general */
export function verdictSection(report, chapters, general) {
  const { level } = report.evaluation;
  const troubled = chapters.filter(isTrouble);
  const remarks = general.filter((item) => item.level !== "pass");
  const title = el("div", "", el("h1", "", VERDICT_TITLES[level] ?? level), el("p", "tally", tally(report)));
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
    nextCommands(troubled, true),
  );
}
