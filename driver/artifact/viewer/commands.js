// What to type next.
/** @import { Chapter } from "./report.js" */
import { el } from "./dom.js";
import { aside, button } from "./widgets.js";

/**
 * Only an id that a shell takes as one plain word, and framegate not as an option, goes into a command.
 * @param {string} id
 */
function plainId(id) {
  return /^\w[\w.:/@+-]*$/.test(id) ? id : "SCENARIO";
}

/** @param {string} purpose @param {string} command */
function commandLine(purpose, command) {
  const code = el("code", "", command);
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected";
    }
  });
  copy.addEventListener("blur", () => copy.replaceChildren("Copy"));
  return el("div", "command", aside(purpose), el("div", "", code, copy));
}

/** @param {Chapter} chapter */
function awaitsApproval({ scenario }) {
  return scenario.pixelChecks?.some(
    ({ against, outcome }) => against === "approved" && ["different", "missing", "foreign"].includes(outcome),
  );
}

/** @param {Chapter[]} chapters those in trouble, worst first @param {boolean} isWholeRun */
export function nextCommands(chapters, isWholeRun) {
  if (!chapters.length) return undefined;
  const id = plainId(chapters[0].scenario.id);
  const approve = `framegate approve ARTIFACT${isWholeRun ? "" : ` --only ${id}`}`;
  return el(
    "div",
    "commands",
    commandLine("To see it on your machine (ARTIFACT is this report’s folder)", `framegate repro ARTIFACT ${id}`),
    chapters.some(awaitsApproval) && commandLine("If the new pixels are right", approve),
  );
}
