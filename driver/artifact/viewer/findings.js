// Why a scenario is in trouble: its causes, and what else changed with it.
/** @import { Scenario } from "./report.js" */
import { el } from "./dom.js";
import { linkTo } from "./links.js";
import { withCode } from "./reasons.js";
import { fold, section, unfold } from "./widgets.js";

const MAX_LEAD_LINES = 5;
const INPUT_KINDS = ["resource", "shader", "webgl"];

/** @type {Record<string, string>} */
const DIFF_LINE_CLASSES = { "+": "added", "-": "removed", "@": "hunk" };

/** @param {string} diff */
function sourceDiff(diff) {
  const lines = diff.trimEnd().split("\n");
  const marked = lines.map((line) => el("span", DIFF_LINE_CLASSES[line[0]] ?? "", `${line}\n`));
  return el("pre", "source", marked);
}

/**
 * The causes; or if there are none, the files, shaders and WebGL facts that changed. A link leads to the rest.
 * @param {Scenario} scenario
 */
export function lead({ id, causes = [], findings = [] }) {
  const lines = causes.length ? causes : findings.flatMap(({ kind, text }) => (INPUT_KINDS.includes(kind) ? text : []));
  const total = causes.length + findings.length;
  if (!lines.length) return undefined;
  const shown = lines.slice(0, total > Math.min(lines.length, MAX_LEAD_LINES) ? MAX_LEAD_LINES - 1 : MAX_LEAD_LINES);
  const rest = total - shown.length;
  return el(
    "div",
    "lead",
    el("span", "kind", causes.length ? "Cause" : "Changed"),
    el(
      "ul",
      "",
      shown.map((line) => el("li", "", withCode(line))),
      rest && el("li", "aside", el("a", { href: linkTo(id, "findings") }, `${rest} more on what changed`)),
    ),
  );
}

/** @param {Scenario} scenario */
export function findingsSection({ causes = [], findings = [] }) {
  /** @type {NonNullable<Scenario["findings"]>} */
  const all = [...causes.map((text) => ({ kind: "cause", text })), ...findings];
  if (!all.length) return undefined;
  const firstEdit = findings.find(({ edited }) => edited);
  const rows = all.map((finding, index) => {
    const { kind, text, detail } = finding;
    const source = detail && fold(text, () => sourceDiff(detail));
    if (source && finding === firstEdit) unfold(source);
    return el(
      "li",
      "",
      el("span", "kind", kind !== all[index - 1]?.kind && kind),
      source || el("span", "", withCode(text)),
    );
  });
  return section("findings", "What changed with it", el("ul", "rows", rows));
}
