// Command scenarios.
import assert from "node:assert/strict";

async function shell(t, script, more = {}) {
  t.corpus({ command: ["sh", "-c", script], ...more });
  return t.run(["run"], { env: { CHROME_PATH: "/nowhere" } });
}

export default {
  async "each sample is a fresh, timed process, and needs no browser"(t) {
    const result =
      '{"metrics": {"rowsPerSecond": 5}, "invariants": {"sorted": true, "order": {"status": "contiguous"}}}';
    const run = (
      await shell(t, `echo $$ >> pids; sleep 0.05; echo chatter; echo '${result}'`, {
        warmupRuns: 1,
        measurementRuns: 3,
      })
    ).passes();
    assert.equal(new Set(t.read("pids").trim().split("\n")).size, 4);
    assert.ok(run.scenario.summary.durationMs.min >= 50 && run.scenario.summary.durationMs.count === 3);
    assert.equal(run.scenario.summary.rowsPerSecond.direction, "higher-is-better");
    assert.deepEqual(
      run.sample.state.expectations.map(({ of, saw }) => [of, saw]),
      [
        ["sorted", true],
        ["order.status", "contiguous"],
      ],
    );
  },

  async "a known runtime's version is recorded"(t) {
    t.corpus({ command: ["node", "-e", "0"] });
    assert.equal((await t.run(["run"])).passes().scenario.runtime, `node ${process.versions.node}`);
  },

  async "an exit, a time-out, a false invariant and a malformed result fail"(t) {
    (await shell(t, "echo bad input >&2; exit 3")).failsWith(/exited with status 3.*\nbad input/);
    (await shell(t, "sleep 100 & sleep 100", { timeoutMs: 200 })).failsWith(/did not end within 200 ms/);
    (await shell(t, `echo '{"invariants": {"a": {"sorted": false}}}'`)).failsWith(/the invariant a.sorted is false/);
    for (const output of [
      '{"metrics": {"a": "1"}}',
      '{"metrics": {"a": NaN}}',
      '{"metric": {}}',
      '{"metrics": {"a": 1}',
      '{\n"metrics": {}\n}',
    ])
      (await shell(t, `echo '${output}'`)).failsWith(/must be one line of JSON/);
    (await shell(t, `printf '50%%\\r{"invariants": {"ok": false}}\\n'`)).failsWith(/the invariant ok is false/);
    t.corpus({ command: ["./absent"] });
    (await t.run(["run"])).failsWith(/cannot start .\/absent/);
  },

  async "a failure is seen although the parent ignores SIGCHLD, and stale data fails"(t) {
    t.corpus({ command: ["false"] });
    (await t.run(["run"], { wrapper: ["env", "--ignore-signal=CHLD"] })).failsWith(/exited with status 1/);
    t.corpus({ command: ["echo", '{"invariants": {"freshness": "stale"}}'] });
    assert.equal((await t.run(["run"])).failsWith(/is stale/).scenario.sampleEvidence.status, "failed");
  },

  async "a flood of output and a stray child harm nothing"(t) {
    (await shell(t, `sleep 100 & head -c 60000000 /dev/zero; echo '{"metrics": {"n": 1}}'`)).passes(/n +1/);
  },
};
