// Metadata: WebGL, the environment, and what a scenario loaded and compiled.
/** @import { Chapter, Child, Report } from "./report.js" */
import { el } from "./dom.js";
import { counted, dotted, formatJson, formatValue } from "./format.js";
import { aside, fold, table } from "./widgets.js";

/** @param {unknown} value @returns {[string, unknown][]} the leaves, by their dotted paths */
function leavesOf(value, path = "") {
  if (!value || typeof value !== "object" || Array.isArray(value))
    return path && value !== undefined ? [[path, value]] : [];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, path ? `${path}.${key}` : key));
}

/** @param {string} name @param {unknown} value @param {unknown} [other] a list leaves out what this one has too */
function factText(name, value, other) {
  if (name === "memoryBytes" && typeof value === "number") return `${(value / 2 ** 30).toFixed(1)} GiB`;
  if (!Array.isArray(value)) return value === undefined ? "absent" : String(value);
  if (!Array.isArray(other) || typeof value[0] !== "string") return value.join(", ");
  const own = value.filter((member) => !other.includes(member));
  return own.length ? `only here: ${own.join(", ")}` : "nothing of its own";
}

/**
 * The differences in the open, and everything in a fold.
 * @param {string} title
 * @param {unknown} now
 * @param {unknown} old
 */
function factsFold(title, now, old) {
  const [after, before] = [new Map(leavesOf(now)), new Map(leavesOf(old))];
  if (!after.size) return undefined;
  const names = before.size ? [...new Set([...after.keys(), ...before.keys()])] : [];
  const differences = names.flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    return formatJson(was) === formatJson(is)
      ? []
      : [[name, factText(name, was, is), el("b", "", factText(name, is, was))]];
  });
  const remark = before.size && (differences.length ? counted(differences.length, "difference") : "as in the baseline");
  const list = () => [...after].map(([name, value]) => [el("dt", "", name), el("dd", "", factText(name, value))]);
  return [
    fold([title, aside(remark)], () => el("dl", "facts", list())),
    differences.length && table([title, "Old", "New"], differences, "differences"),
  ];
}

/** @param {Chapter} chapter @returns {Child} */
export function scenarioFacts({ report, scenario }) {
  const { webgl, runtime, resources = [], shaders = [], baseline } = scenario;
  const resourceRows = () =>
    resources.map(({ url, bytes, sha256 }) => [url, formatValue(bytes, "bytes"), el("code", "", sha256?.slice(0, 12))]);
  const shaderFolds = () =>
    shaders.map(({ stage, sha256 }) =>
      fold(`${stage} shader ${sha256.slice(0, 8)}`, () =>
        el("pre", "source", report.shaderSources?.[sha256] ?? "Its source is not in the report."),
      ),
    );
  return [
    factsFold("Evidence", { ...scenario.sampleEvidence, artifacts: undefined }, undefined),
    factsFold("WebGL", webgl, baseline?.webgl),
    runtime && factsFold("Runtime", { runtime }, baseline?.runtime && { runtime: baseline.runtime }),
    resources.length &&
      fold(counted(resources.length, "resource"), () => table(["URL", "Size", "SHA-256"], resourceRows())),
    shaders.length && fold(counted(shaders.length, "shader"), shaderFolds),
  ];
}

/** @param {Report["methodology"]} methodology */
function methodologyLine({ warmupRuns, measurementRuns, cache, seed, quick } = {}) {
  const sampling = [
    warmupRuns !== undefined && counted(warmupRuns, "warm-up"),
    measurementRuns === 0 ? "pairs until the evidence decided" : measurementRuns && counted(measurementRuns, "sample"),
  ];
  const method = dotted(
    ...(quick ? ["--quick: no time was measured"] : sampling),
    cache && `cache: ${cache}`,
    seed && `seed ${seed}`,
  );
  const claim = ". These figures hold for this project on this machine alone.";
  return el("p", "methodology", method && `${method} · `, el("code", "", "crossSdkComparable: false"), claim);
}

/** @param {Report} report */
export function runFacts(report) {
  const { baseline, leftOut = [], artifactSafety, generator, generatedAt, gitCommit, command, label } = report;
  const old = { ...baseline, corpus: undefined, environment: undefined };
  const run = { generator, command, label, generatedAt, gitCommit, artifactSafety, baseline: old };
  return el(
    "section",
    { class: "run", "data-evidence": "run" },
    el("h2", "", "How it was measured"),
    el(
      "div",
      "card",
      methodologyLine(report.methodology),
      factsFold("Environment", report.environment, baseline?.environment),
      factsFold("Corpus", report.corpus, baseline?.corpus),
      factsFold("References", report.references, undefined),
      factsFold("Run", run, undefined),
      leftOut.length &&
        fold(`${counted(leftOut.length, "scenario")} left out, and not measured`, () =>
          el("p", "", leftOut.join(", ")),
        ),
    ),
  );
}
