// A Vite, React, MapLibre and deck.gl app behind a login, which exposes no globals.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a corpus names environment variables this way
import assert from "node:assert/strict";
import { join } from "node:path";
import { build } from "vite";
import { repository } from "../../support/trial.mjs";
import { sessionFor } from "./server.mjs";

const PASSWORD = "c0rrect h0rse&battery";
const SECRETS = [PASSWORD, encodeURIComponent(PASSWORD), "h0rse", sessionFor(PASSWORD)];

const ready = { selector: "#count", text: "3 depots" };
const signIn = {
  ready: { selector: "form" },
  steps: [
    { type: "ada", into: "[name=user]" },
    { type: "${env:PASSWORD}", into: "[name=password]" },
    { click: { selector: "button", text: "Sign in" }, until: { selector: "#count" } },
  ],
};
const pick = { click: ".map", name: "pick", until: { selector: "h2", text: "Depot 2" } };

let bundle;

/** Builds the app once, in memory, and runs a scenario on it. */
async function measure(t, scenario, env = {}) {
  bundle ??= build({
    root: join(repository, "tests/e2e/real-app"),
    configFile: false,
    logLevel: "error",
    esbuild: { jsx: "automatic" },
    build: { target: "esnext", write: false, reportCompressedSize: false },
  });
  for (const { fileName, code, source } of (await bundle).output) t.write({ [`dist/${fileName}`]: code ?? source });
  const server = { command: `"${process.execPath}" server.mjs {port}`, url: "http://127.0.0.1:{port}/" };
  t.corpus({ page: "depots", ready, ...scenario }, { server });
  return t.run(["run"], { env: { APP_PASSWORD: PASSWORD, ...env } });
}

function assertPicked({ metrics, sample }) {
  const { canvases } = sample.state;
  assert.deepEqual(
    canvases.map(({ label }) => label),
    ["canvas.maplibregl-canvas", "canvas#deckgl-overlay"],
  );
  assert.ok(metrics.interactionLatencyMs > 0 && metrics["steps.pick.readbacks"] > 0);
  assert.ok(metrics.firstVisibleMs <= metrics.settledMs);
}

export default {
  async "set-up steps sign in, a pick is timed, and no file holds the password"(t) {
    const steps = [pick, { expect: { selector: "h2" }, equals: "Depot 2" }];
    const run = await measure(t, { setup: signIn, steps }, { PASSWORD });
    assertPicked(run.passes().hides(...SECRETS));
    assert.ok(run.file("corpus.json").includes("${env:PASSWORD}"));
  },

  async "a storage state stands in for the login, and an open stream does not keep the app from settling"(t) {
    const cookie = { name: "session", value: sessionFor(PASSWORD), domain: "127.0.0.1", path: "/", httpOnly: true };
    t.write({ "state.json": { cookies: [cookie], origins: [] } });
    const run = await measure(t, { storageState: "state.json", ready: undefined, steps: [{ wait: ready }, pick] });
    assertPicked(run.passes().hides(...SECRETS));
  },

  async "a wrong password fails, and names the refused request and the step"(t) {
    const run = await measure(t, { setup: signIn }, { PASSWORD: "wr0ng-guess" });
    run.failsWith(/^HTTP 401 for \/api\/session/, /^set-up: step 3 \(click\).*`#count`/).hides("wr0ng-guess");
  },

  async "a password that is not in the environment is bad input"(t) {
    (await measure(t, { setup: signIn }, { PASSWORD: undefined })).exits(2, /PASSWORD/);
  },
};
