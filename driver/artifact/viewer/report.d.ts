// The parts of docs/schemas/report.schema.json that the viewer reads.

export type Level = "n/a" | "pass" | "warning" | "not-compared" | "failure";
export type Facts = Record<string, unknown>;

export interface Report {
  generator?: string;
  generatedAt?: string;
  gitCommit?: string;
  command?: string;
  label?: string;
  evaluation: { level: Level; strict?: boolean; items?: Item[] };
  artifactSafety?: { passed?: boolean; paths?: string[] };
  methodology?: { warmupRuns?: number; measurementRuns?: number; seed?: number; cache?: string; quick?: boolean };
  corpus: { id: string };
  environment: Facts;
  baseline?: {
    label?: string;
    generatedAt?: string;
    gitCommit?: string;
    corpus?: { id: string };
    environment?: Facts;
    differences?: string[];
  };
  references?: Facts;
  leftOut?: string[];
  scenarios: Scenario[];
  shaderSources?: Record<string, string>;
}

export interface Item {
  scenarioId?: string;
  gate: string;
  metric?: string;
  level: Level;
  actual?: number;
  warning?: number;
  failure?: number;
  message: string;
}

export interface Series {
  summary?: Record<string, Summary>;
  openPageTimes?: Record<string, { values: number[] }>;
  timedCounts?: Record<string, Summary>;
  exactPasses?: Sample[];
  exactOff?: boolean;
  samples: Sample[];
  webgl?: unknown;
  runtime?: string;
  resources?: { url: string; sha256?: string; bytes?: number }[];
  shaders?: { sha256: string; stage: string }[];
  timeline?: { sample?: number; requests?: RequestSpan[]; frames?: number[] };
}

export interface Scenario extends Series {
  id: string;
  pixels?: { colorTolerance?: number; shareTolerance?: number; ignoreAntialiasing?: boolean; masks?: unknown[] };
  pixelChecks?: PixelCheck[];
  sampleEvidence?: Facts;
  pairing?: string;
  changes?: Record<string, Change>;
  findings?: { kind: string; text: string; detail?: string; edited?: boolean }[];
  causes?: string[];
  trace?: { events?: string; profile?: string; filmstrip?: FilmFrame[] };
  baseline?: Series;
}

export interface Summary {
  median: number;
  p95?: number;
  coefficientOfVariation?: number;
  count?: number;
  unit: string;
  direction?: string;
  kind?: string;
  source?: "exact-pass" | "inexact-pass";
}

export interface Change {
  percent?: number;
  lowPercent?: number;
  highPercent?: number;
  limitPercent?: number;
  pairs?: number;
  verdict?: string;
  gated?: boolean;
}

export interface Sample {
  passed: boolean;
  warmup?: boolean;
  exact?: boolean;
  inexact?: string;
  frozen?: boolean;
  pair?: number;
  metrics?: Record<string, number>;
  errors?: Record<string, { code?: string; message: string; source?: string; count?: number }[]>;
  failedStep?: number;
  evidence?: { screenshot?: Picture; snapshots?: Picture[]; flickerStep?: string; flicker?: string[] };
  state?: {
    canvases?: { label?: string; kind?: string; width?: number; height?: number; firstFrameMs?: number }[];
    expectations?: { of: string; saw?: unknown; passed?: boolean }[];
    dialogs?: string[];
    animated?: boolean;
  };
  steps?: { name: string; startMs?: number; counts?: Record<string, number> }[];
  functions?: FunctionWork[];
}

export interface FunctionWork {
  name: string;
  file?: string;
  line?: number;
  amount?: number;
}

export interface Picture {
  path: string;
  width?: number;
  height?: number;
}

export interface Box {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
}

export interface PixelCheck {
  name?: string;
  against: "approved" | "baseline" | "sample" | "real-time";
  outcome: "same" | "different" | "missing" | "foreign" | "unstable" | "approved";
  expected?: string;
  actual?: string;
  diff?: string;
  comparedPixels?: number;
  differentPixels?: number;
  maxDelta?: number;
  resized?: boolean;
  regions?: Box[];
  regionCount?: number;
  note?: string;
}

export interface RequestSpan {
  url: string;
  startMs?: number;
  endMs?: number;
  bytes?: number;
  status?: number;
}

export interface FilmFrame {
  path: string;
  atMs?: number;
  progress?: number;
}

/** A scenario with its verdicts, worst first. */
export interface Chapter {
  report: Report;
  scenario: Scenario;
  level: Level;
  items: Item[];
}

/** An exact pass or a timed sample, with what the page calls it. */
export interface Load {
  sample: Sample;
  name: string;
}

/** A metric's figures, all taken in one way, with the verdicts that rest on them. */
export interface Row {
  metric: string;
  isExact: boolean;
  old?: Summary;
  now?: Summary;
  change?: Change;
  items: Item[];
}

export interface ScenarioList {
  element: HTMLElement;
  filter(): { filter: string; level: string };
  setFilter(wanted: { filter?: string; level?: string }): void;
  /** Clears a filter that hides the scenario. */
  open(id: string): HTMLElement | undefined;
  /** The id of the open scenario at that height of the window. */
  openAt(y: number): string | undefined;
  /** Hears of what the reader does: opening a scenario, closing it (no element), or filtering (no id either). */
  onChange(listener: (id?: string, element?: HTMLElement) => void): void;
}

/** Two images to compare, by their paths in the artifact. */
export interface ImagePair {
  old?: string;
  new?: string;
  diff?: string;
  oldLabel: string;
  newLabel: string;
  regions: Box[];
}

export type Child = Node | string | number | false | null | undefined | Child[];
export type Attributes = Record<string, string | number | boolean | undefined>;
