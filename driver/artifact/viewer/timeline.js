// One sample's steps, frames and requests on a shared clock.
/** @import { Child, RequestSpan, Scenario, Series } from "./report.js" */
import { el, refill, share } from "./dom.js";
import { counted, dotted, formatValue, largest } from "./format.js";
import { levelIcon } from "./levels.js";
import { failureOf, timedOf } from "./loads.js";
import { aside, choice, firstFew, section } from "./widgets.js";

/**
 * Round times from zero, at most six.
 * @param {number} endMs
 */
export function timeTicks(endMs) {
  const magnitude = 10 ** Math.floor(Math.log10(endMs / 5));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * 5 >= endMs) ?? 10);
  return [0, 1, 2, 3, 4, 5].map((index) => index * step).filter((time) => time < endMs * 0.93);
}

/** @param {Series} [series] */
function timelineOf(series) {
  const { sample = 0, requests = [], frames = [] } = series?.timeline ?? {};
  // An exact pass has a timeline only if it alone failed.
  const load = timedOf(series).find((each) => !each.sample.passed) ?? failureOf(series) ?? timedOf(series)[sample];
  const steps = load?.sample.steps ?? [];
  const times = [
    ...frames,
    ...requests.map((span) => span.endMs ?? span.startMs),
    ...steps.map((step) => step.startMs),
  ];
  return { name: load?.name, requests, frames, steps, lastMs: largest(times, 1) };
}

/** @param {Child} label @param {Child} marks @param {Child} [figure] @param {string} [title] */
function lane(label, marks, figure, title) {
  return el("div", { class: "lane", title }, el("span", "name", label), el("div", "marks", marks), aside(figure));
}

/** @param {ReturnType<typeof timelineOf>} timeline @param {number} endMs */
function timelineChart({ requests, frames, steps }, endMs) {
  /** @param {string} kind @param {number} from @param {number} to @param {string} [title] @param {string} [text] */
  const mark = (kind, from, to, title, text) =>
    el("i", { class: kind, title, style: `left: ${share(from / endMs)}; width: ${share((to - from) / endMs)}` }, text);
  /** @param {RequestSpan} request */
  const requestLane = ({ url, startMs = 0, endMs: end, bytes, status = 0 }) => {
    const problem = end === undefined ? "never ended" : status >= 400 ? `HTTP ${status}` : !status && "no response";
    const bar = mark(problem ? "request broken" : "request", startMs, end ?? endMs);
    const figure = problem
      ? [levelIcon("failure"), problem]
      : dotted(formatValue((end ?? 0) - startMs, "ms"), formatValue(bytes, "bytes"));
    return lane(el("bdi", "", url), bar, figure, `${url}, from ${formatValue(startMs, "ms")}`);
  };
  const ticks = timeTicks(endMs).map((time) => mark("tick", time, time, undefined, formatValue(time, "ms")));
  const stepMarks = steps.map(({ name, startMs = 0 }, index) =>
    mark("step", startMs, steps[index + 1]?.startMs ?? endMs, `${name}, from ${formatValue(startMs, "ms")}`, name),
  );
  const frameMarks = frames.map((time) => mark("frame", time, time, formatValue(time, "ms")));
  return [
    lane("", ticks),
    lane(el("b", "", "Steps"), stepMarks, counted(steps.length, "step")),
    lane(el("b", "", "Finished frames"), frameMarks, counted(frames.length, "frame")),
    firstFew(requests, 16, (part) => part.map(requestLane), "requests"),
  ];
}

/** @param {Scenario} scenario */
export function timelineSection(scenario) {
  if (!scenario.timeline) return undefined;
  const [now, old] = [timelineOf(scenario), timelineOf(scenario.baseline)];
  const endMs = Math.max(now.lastMs, old.lastMs) * 1.04;
  const chart = el("div", "timeline");
  const which = aside();
  /** @param {typeof now} timeline */
  const show = (timeline) => {
    which.textContent = timeline.name ?? "";
    refill(chart, timelineChart(timeline, endMs));
  };
  show(now);
  const sides = choice("Whose timeline", [
    ["New", () => show(now)],
    ["Old", () => show(old)],
  ]);
  return section("timeline", ["Timeline", which, scenario.baseline?.timeline && sides], chart);
}
