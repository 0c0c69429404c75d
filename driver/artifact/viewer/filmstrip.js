// The traced pass: its filmstrip, its visual progress and its files.
/** @import { FilmFrame, Scenario } from "./report.js" */
import { el, refill, share, svg } from "./dom.js";
import { enlargeable } from "./enlarge.js";
import { dotted, formatValue, largest } from "./format.js";
import { picture, sizeStages } from "./images.js";
import { exhibitOf } from "./loads.js";
import { timeTicks } from "./timeline.js";
import { aside, button, section } from "./widgets.js";

const TRACE_PATH = /^traces\/[0-9a-f]{20}\.(trace\.json|cpuprofile)$/;

/** @param {string | undefined} path @param {string} label */
function traceLink(path, label) {
  return typeof path === "string" && TRACE_PATH.test(path) && el("a", { href: path, download: true }, label);
}

/** @param {FilmFrame[]} frames */
function progressPlot(frames) {
  const times = frames.map(({ atMs }) => atMs);
  const endMs = largest(times, 1) * 1.06;
  const points = frames.map(({ atMs = 0, progress = 0 }) => ({ x: atMs / endMs, y: 1 - progress }));
  const line = `M0 1${points.map(({ x, y }) => `H${x}V${y}`).join("")}H1`;
  const dots = points.map(({ x, y }) => svg("circle", { class: "dot new", cx: share(x), cy: share(y), r: 3 }));
  const plot = svg(
    "svg",
    { class: "progress", role: "img", "aria-label": "Visual progress over time" },
    svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `${line}V1z` }),
      svg("path", { class: "line", d: line }),
    ),
    timeTicks(endMs).map((time) => svg("text", { x: share(time / endMs), y: "100%", dy: 17 }, formatValue(time, "ms"))),
    dots,
  );
  return { plot, dots };
}

/** @param {FilmFrame[]} frames */
function filmstrip(frames) {
  const { plot, dots } = progressPlot(frames);
  const enlarged = el("figure");
  const captions = frames.map(({ atMs = 0, progress = 0 }) =>
    dotted(formatValue(atMs, "ms"), `${Math.round(progress * 100)}%`),
  );
  /** @param {number} chosen */
  const show = (chosen) => {
    const image = enlargeable(frames[chosen].path, "The chosen frame", "stage fitted");
    refill(enlarged, el("figcaption", "", captions[chosen]), image);
    for (const [index, cell] of cells.entries()) {
      cell.setAttribute("aria-pressed", String(index === chosen));
      dots[index].setAttribute("r", index === chosen ? "6" : "3");
    }
  };
  const cells = frames.map(({ path }, index) =>
    button([el("span", "stage fitted", picture(path, "")), captions[index]], () => show(index)),
  );
  show(frames.length - 1);
  const progress = el("figure", "", el("figcaption", "", "Visual progress"), plot);
  return [el("div", "film-top", progress, enlarged), el("div", "film", cells)];
}

/** @param {Scenario} scenario */
export function traceSection(scenario) {
  if (!scenario.trace) return undefined;
  const { events, profile, filmstrip: frames } = scenario.trace;
  const links = [traceLink(events, "Chrome trace"), traceLink(profile, "CPU profile")];
  const files =
    links.some(Boolean) && el("p", "tools", links, aside("in the artifact; load them in DevTools’ Performance panel"));
  const part = section(
    "trace",
    ["Filmstrip", aside("from an untimed pass")],
    frames?.length && filmstrip(frames),
    files,
  );
  return sizeStages(part, exhibitOf(scenario)?.evidence?.screenshot);
}
