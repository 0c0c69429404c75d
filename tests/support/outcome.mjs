// What one run of the binary gave, and the assertions on it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import Ajv from "ajv/dist/2020.js";
import harSchemas from "har-schema";

const validators = new Map();
const FORMATS = {
  "reference-report": /reference-report\.json$/,
  report: /report\.json$/,
  corpus: /(corpus|framegate)\.json$/,
  budgets: /budgets\.json$/,
  masks: /\.masks\.json$/,
  scene: /\.scene\.json$/,
  "live-evidence": /live-benchmark-evidence\.json$/,
  "tier-report": /pr-fast\.json$/,
  score: /score\.json$/,
  har: /\.har$/,
};

/** The format of a file that framegate writes, by its name. */
export const formatOf = (name) => Object.keys(FORMATS).find((format) => FORMATS[format].test(name));

function compile(format) {
  const schemas = Object.values(harSchemas).map(({ $schema, ...schema }) => schema);
  if (format === "har") return new Ajv({ schemas, strict: false, validateFormats: false }).getSchema("har.json#");
  return new Ajv().compile(
    JSON.parse(readFileSync(new URL(`../../docs/schemas/${format}.schema.json`, import.meta.url))),
  );
}

export function assertValid(format, json) {
  if (!validators.has(format)) validators.set(format, compile(format));
  const validate = validators.get(format);
  assert.ok(validate(json), `not a valid ${format}: ${JSON.stringify(validate.errors)}`);
}

export class Outcome {
  stdout = "";
  stderr = "";
  #report;

  constructor(child, folder, args) {
    this.child = child;
    const usual = ["compare", "repro"].includes(args[0]) ? `framegate-${args[0]}` : "framegate-artifact";
    this.artifact = resolve(folder, args.find((_word, index) => args[index - 1] === "--output") ?? usual);
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => {
        this[name] += text;
      });
  }

  get text() {
    return this.stderr + this.stdout;
  }

  /** report.json, checked against its schema. */
  get report() {
    this.#report ??= JSON.parse(this.file("report.json"));
    assertValid("report", this.#report);
    return this.#report;
  }

  get scenario() {
    return this.report.scenarios[0];
  }

  get sample() {
    return this.scenario.samples[0];
  }

  get metrics() {
    return this.sample.metrics;
  }

  /** The messages of the items at a level. */
  messages(level = "failure") {
    return this.report.evaluation.items.filter((item) => item.level === level).map((item) => item.message);
  }

  file(name) {
    return readFileSync(join(this.artifact, name), "utf8");
  }

  /** The exit code is this, and the output matches every pattern. */
  exits(code, ...patterns) {
    assert.equal(this.code, code, "the exit code");
    for (const pattern of patterns) assert.match(this.text, pattern);
    return this;
  }

  passes(...patterns) {
    return this.exits(0, ...patterns);
  }

  /** The run failed, with exactly one failure for each pattern. */
  failsWith(...patterns) {
    this.exits(1);
    const messages = this.messages();
    for (const pattern of patterns)
      assert.equal(messages.filter((message) => pattern.test(message)).length, 1, `${pattern}`);
    assert.equal(messages.length, patterns.length, "the number of failures");
    return this;
  }

  /** None of the texts is in the output or in any file of the artifact. */
  hides(...secrets) {
    const paths = readdirSync(this.artifact, { recursive: true }).filter((name) =>
      statSync(join(this.artifact, name)).isFile(),
    );
    for (const [name, text] of [["the output", this.text], ...paths.map((path) => [path, this.file(path)])])
      for (const secret of secrets) assert.ok(!text.includes(secret), `${name} holds ${secret}`);
    return this;
  }
}
