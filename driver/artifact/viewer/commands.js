// What to type next, for one scenario.
/** @import { Scenario } from "./report.js" */
import { el } from "./dom.js";
import { failureOf } from "./loads.js";
import { aside, button } from "./widgets.js";

const USUAL_FOLDER = "framegate-artifact";
/** An id that a corpus can have. Any other comes from an edited report, and goes into no command. */
const PLAIN_ID = /^(?:[\w.-]|[^\p{ASCII}\p{C}])+$/u;

/** @param {string} word */
function shellWord(word) {
  return /^[\w./:@+-][\w./:@+=-]*$/.test(word) ? word : `'${word.replaceAll(/['\\]/g, "'\\$&'")}'`;
}

/** The folder that the page was opened from, if a shell on this machine can name it. */
function ownFolder() {
  if (location.protocol !== "file:" || location.host || /^\/\w:/.test(location.pathname)) return undefined;
  try {
    const folder = decodeURIComponent(location.pathname.replace(/\/[^/]*$/, "")) || "/";
    return /\p{C}/u.test(folder) ? undefined : folder;
  } catch {
    return undefined;
  }
}

/** @param {string} purpose @param {string} verb @param {string[]} words those after the artifact */
function commandLine(purpose, verb, words) {
  const folder = ownFolder();
  const command = ["framegate", verb, folder ?? USUAL_FOLDER, ...words].map(shellWord).join(" ");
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
  const label = aside(`${purpose}, run this in your project${folder ? "" : `, with the artifact in ${USUAL_FOLDER}`}`);
  return el("div", { class: "command", "data-command": verb }, label, el("div", "", code, copy));
}

/** @param {Scenario} scenario */
export function reproCommand({ id }) {
  return PLAIN_ID.test(id) && commandLine("To see it yourself", "repro", id.startsWith("-") ? ["--", id] : [id]);
}

/**
 * Only if `approve` has a picture to take.
 * @param {Scenario} scenario
 */
export function approveCommand(scenario) {
  const { id, pixelChecks = [] } = scenario;
  const refused = pixelChecks.filter(({ against, outcome }) => against === "sample" && outcome === "different");
  const awaitsApproval = pixelChecks.some(
    ({ name, against, outcome }) =>
      ["approved", "baseline"].includes(against) &&
      ["different", "missing", "foreign"].includes(outcome) &&
      !refused.some((check) => check.name === name),
  );
  if (!awaitsApproval || failureOf(scenario) || !PLAIN_ID.test(id)) return undefined;
  return commandLine("To accept the new pictures", "approve", id.startsWith("-") ? [`--only=${id}`] : ["--only", id]);
}
