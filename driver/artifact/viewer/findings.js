// What changed together with a regression.
/** @import { Scenario } from "./report.js" */
import { el } from "./dom.js";
import { withCode } from "./reasons.js";
import { fold, section, unfold } from "./widgets.js";

/** @type {Record<string, string>} */
const DIFF_LINE_CLASSES = { "+": "added", "-": "removed", "@": "hunk" };

/** @param {string} diff */
function sourceDiff(diff) {
  const lines = diff.trimEnd().split("\n");
  const marked = lines.map((line) => el("span", DIFF_LINE_CLASSES[line[0]] ?? "", `${line}\n`));
  return el("pre", "source", marked);
}

/** @param {Scenario} scenario */
export function findingsSection({ findings }) {
  if (!findings?.length) return undefined;
  const firstEdit = findings.find(({ text, detail }) => detail && text.endsWith("changed"));
  const rows = findings.map((finding, index) => {
    const { kind, text, detail } = finding;
    const source = detail && fold(text, () => sourceDiff(detail));
    if (source && finding === firstEdit) unfold(source);
    return el(
      "li",
      "",
      el("span", "kind", kind !== findings[index - 1]?.kind && kind),
      source || el("span", "", withCode(text)),
    );
  });
  return section("findings", "What changed with it", el("ul", "rows", rows));
}
