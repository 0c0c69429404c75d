// The rule of the layers, which `make lint` checks.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { repository } from "../../support/trial.mjs";

export const plainOnly = true;

const check = (root) => spawnSync("node", [`${repository}/tests/layers.mjs`, root], { encoding: "utf8" });
const refuses = (files, pattern) => (t) => {
  t.write(files);
  const { status, stderr } = check(t.folder);
  assert.equal(status, 1);
  assert.match(stderr, pattern);
};

export default {
  "this tree keeps to it"() {
    const { status, stderr } = check(repository);
    assert.deepEqual([status, stderr], [0, ""]);
  },
  "an upward include": refuses({ "driver/model/a.c": '#include "plan/job.h"' }, /plan\/ is not below model\//),
  "a judge that reads files": refuses({ "driver/judge/a.c": '#include "base/file.h"' }, /must stay pure/),
  "one gate in another": refuses({ "driver/ci/live/a.c": '#include "ci/tier/run.h"' }, /only cli\/ knows/),
  "a DevTools method elsewhere": refuses({ "driver/measure/a.c": 'f("Page.reload");' }, /only browser\/ speaks/),
  "a circle of C files": refuses(
    { "driver/base/a.c": '#include "base/b.h"', "driver/base/b.c": '#include "base/a.h"' },
    /a circle: base\/a -> base\/b -> base\/a/,
  ),
  "a circle of scripts": refuses(
    { "capture/a.js": 'import { b } from "./b.js";', "capture/b.js": 'import { a } from "./a.js";' },
    /a circle: capture\/a.js/,
  ),
};
