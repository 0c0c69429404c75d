// A scenario's pixel checks, or its last screenshot where no check shows it.
/** @import { Chapter, Level, PixelCheck, Scenario } from "./report.js" */
import { approveCommand } from "./commands.js";
import { captioned, comparison } from "./comparison.js";
import { el } from "./dom.js";
import { counted, dotted, formatValue } from "./format.js";
import { sizeStages } from "./images.js";
import { badge, effectOf } from "./levels.js";
import { exhibitOf, passesOf } from "./loads.js";
import { aside, fold, section } from "./widgets.js";

/** @type {Record<PixelCheck["outcome"], [Level, string]>} */
const PIXEL_OUTCOMES = {
  same: ["pass", "matches"],
  different: ["failure", "differs"],
  missing: ["failure", "no approved image"],
  foreign: ["not-compared", "from another environment"],
  unstable: ["warning", "varies from load to load"],
  approved: ["n/a", "changed as approved"],
};
const PIXEL_GATES = { approved: "snapshot", baseline: "pixels", sample: "snapshot", "real-time": "exact" };
const PIXEL_SIDES = {
  approved: ["Approved", "New", "against the approved image"],
  baseline: ["Old", "New", "against the baseline"],
  sample: ["One load", "Another load", "between two loads of this build"],
  "real-time": ["Exact pass", "Real time", "against a timed sample of this build"],
};

/**
 * The gate and metric of the check's item.
 * @param {PixelCheck} check
 */
function pixelKey({ against, name }) {
  return `${PIXEL_GATES[against]}:${name ? `snapshots.${name}` : "screenshot"}`;
}

/** @param {PixelCheck} check @returns {[Level, string]} */
function outcomeOf({ against, outcome }) {
  if (against === "real-time") return outcome === "different" ? ["warning", "differs"] : ["n/a", "less steady"];
  if (against === "sample" && outcome === "different") return ["failure", "too unstable to compare"];
  return PIXEL_OUTCOMES[outcome] ?? ["n/a", outcome];
}

/** @param {PixelCheck} check @param {Scenario["pixels"]} rules */
function pixelFacts({ differentPixels = 0, comparedPixels, maxDelta, regionCount, regions, resized, note }, rules) {
  const part = comparedPixels ? ` (${formatValue((100 * differentPixels) / comparedPixels)}%)` : "";
  return dotted(
    resized && "the size changed",
    differentPixels && `${counted(differentPixels, "pixel")}${part}`,
    maxDelta && `by up to ${counted(maxDelta, "level")}`,
    regionCount && `in ${counted(regionCount, "region")}`,
    regions && regions.length < (regionCount ?? 0) && `the largest ${regions.length} outlined`,
    rules?.colorTolerance && `tolerates ${counted(rules.colorTolerance, "level")}`,
    rules?.shareTolerance && `tolerates ${formatValue(rules.shareTolerance * 100)}% of the pixels`,
    rules?.ignoreAntialiasing && "ignores anti-aliasing",
    rules?.masks?.length && counted(rules.masks.length, "mask"),
    note,
  );
}

/** @param {Chapter} chapter @param {PixelCheck} check @param {number} index @param {PixelCheck[]} checks */
function pixelSection({ report, scenario }, check, index, checks) {
  const [level, outcome] = outcomeOf(check);
  const [oldLabel, newLabel, against] = PIXEL_SIDES[check.against] ?? PIXEL_SIDES.baseline;
  const size = exhibitOf(scenario)?.evidence?.screenshot;
  const pair = { old: check.expected, new: check.actual, diff: check.diff, regions: check.regions ?? [] };
  const images = () =>
    check.expected && (check.outcome !== "same" || check.diff)
      ? comparison({ ...pair, oldLabel, newLabel }, size)
      : sizeStages(el("div", check.expected ? "abreast" : "whole", captioned(check.actual, newLabel)), size);
  const isRepeat = checks.slice(0, index).some((other) => other.actual === check.actual && other.diff === check.diff);
  const title = [
    check.name ? `Snapshot “${check.name}”` : "Final screenshot",
    aside(against),
    badge(effectOf(report, level), outcome),
  ];
  const facts = pixelFacts(check, scenario.pixels);
  const body = isRepeat ? fold("The same images as above", images) : [facts && el("p", "aside", facts), images()];
  return section(pixelKey(check), title, body);
}

/** @param {Scenario} scenario */
function screenshotSection(scenario) {
  const sample = exhibitOf(scenario);
  const now = sample?.evidence?.screenshot;
  if (!now || (sample.passed && scenario.pixelChecks?.some(({ actual }) => actual === now.path))) return undefined;
  const old = exhibitOf(scenario.baseline)?.evidence?.screenshot;
  const images =
    old && old.path !== now.path
      ? comparison({ old: old.path, new: now.path, oldLabel: "Old", newLabel: "New", regions: [] }, now)
      : sizeStages(el("div", "abreast", captioned(now.path, "New")), now);
  return section(
    "screenshot",
    [
      sample.passed ? "Final screenshot" : "The page when it failed",
      aside(sample.exact ? "in the exact pass" : "in real time"),
    ],
    images,
  );
}

/** @param {Scenario} scenario */
export function flickerSection(scenario) {
  const { flicker = [], flickerStep, screenshot } = passesOf(scenario)[0]?.sample.evidence ?? {};
  const frames = flicker.map((path, index) =>
    captioned(path, index === 0 ? "Before" : index === flicker.length - 1 ? "After" : "Something is missing"),
  );
  const title = ["Flicker", aside(flickerStep && `in the step “${flickerStep}” of the exact pass`)];
  return frames.length && section("flicker", title, sizeStages(el("div", "abreast flicker", frames), screenshot));
}

/**
 * Those that differ come first.
 * @param {Chapter} chapter
 */
export function pixelSections(chapter) {
  const checks = (chapter.scenario.pixelChecks ?? []).toSorted(
    (a, b) => Number(a.outcome === "same") - Number(b.outcome === "same"),
  );
  const sections = checks.map((check, index) => pixelSection(chapter, check, index, checks));
  const approve = approveCommand(chapter.scenario);
  return [sections, approve && el("div", "commands", approve), screenshotSection(chapter.scenario)];
}
