// The fast tier.
import assert from "node:assert/strict";

async function tier(t, plan, env = {}, ...args) {
  t.write({ "plan.json": { schemaVersion: 1, ...plan } });
  return t.run(["tier", "plan.json", ...args], { env });
}
const report = (t) => t.readValid("pr-fast.json", "tier-report");
const states = (t) => report(t).steps.map(({ status, exitCode }) => `${status} ${exitCode}`);
const ago = (seconds) => `${Math.floor(Date.now() / 1000) - seconds}`;

export default {
  async "steps run side by side, after those that they need"(t) {
    const meet = (own, other) => `touch ${own}; until [ -e ${other} ]; do sleep 0.01; done; touch ${own}.done`;
    const steps = [
      { id: "a", command: meet("a", "b") },
      { id: "b", command: meet("b", "a") },
      { id: "c", command: ["test", "-e", "a.done"], needs: ["a"] },
    ];
    (await tier(t, { parallel: 3, steps })).passes(/passed +budget/);
    assert.deepEqual(states(t), Array(3).fill("passed 0"));
    const {
      budgetMs,
      steps: [a, , c],
    } = report(t);
    assert.ok(budgetMs === 120_000 && c.startMs >= a.startMs + a.durationMs);
  },

  async "a failed step fails it, shows its output, and holds back only what needs it"(t) {
    const steps = [
      { id: "bad", command: "printf '\\033[2Jfirst\\n::error::x?token=abcd1234efgh\\n'; exit 3" },
      { id: "after", command: "true", needs: ["bad"] },
      { id: "killed", command: "kill -9 $$" },
      { id: "missing", command: ["no-such-program"] },
      { id: "fine", command: "sleep 600 &" },
    ];
    const run = (await tier(t, { steps })).exits(1, /first/, /cannot start no-such-program/);
    assert.deepEqual(states(t), ["failed 3", "not-run undefined", "failed 137", "failed undefined", "passed 0"]);
    assert.ok(!run.text.includes("\x1b") && !/^::|abcd1234/m.test(run.text));
  },

  async "an overrun stops the steps and fails"(t) {
    const steps = [
      { id: "slow", command: "sleep 600" },
      { id: "queued", command: "true" },
    ];
    (await tier(t, { budgetSeconds: 1, parallel: 1, steps })).exits(1, /budget: overrun/);
    assert.deepEqual(states(t), ["stopped undefined", "not-run undefined"]);
  },

  async "set-up counts, from a clock that an earlier step started"(t) {
    const plan = { budgetSeconds: 1000, steps: [{ id: "a", command: "true" }] };
    (await tier(t, plan, { FRAMEGATE_TIER_STARTED: ago(50) })).passes();
    assert.ok(report(t).setupMs >= 50_000 && report(t).elapsedMs >= report(t).setupMs);
    (await tier(t, plan, {}, "--started", ago(1001))).exits(1, /overrun/);
    for (const started of [ago(-600), "soon"])
      (await tier(t, plan, { FRAMEGATE_TIER_STARTED: started })).exits(2, /in the past/);
  },

  async "a plan without work, or with a need that cannot be met, is refused"(t) {
    (await tier(t, { steps: [] })).exits(2, /at least one/);
    (await tier(t, { steps: [{ id: "a", command: " " }] })).exits(2, /steps\[0\]\.command/);
    (await tier(t, { steps: [{ id: "a", command: "true", needs: ["a"] }] })).exits(2, /not an earlier step/);
    t.write({ "pr-fast.json": "mine" });
    (await tier(t, { steps: [{ id: "a", command: "true" }] })).exits(2, /left alone/);
  },
};
