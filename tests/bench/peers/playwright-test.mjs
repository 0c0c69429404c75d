// Playwright Test, on one of the specs in this folder.
import { repository, timed } from "../timing.mjs";

/** Gives a function that runs the spec with further options. The spec and the config read `settings`. */
export function playwrightTest(spec, settings) {
  const command = ["node", "node_modules/@playwright/test/cli.js", "test", "--config", "peers/screenshots.config.mjs"];
  const env = { ...process.env, PEER_SETTINGS: JSON.stringify({ ...settings, spec }) };
  return (...more) => timed([...command, ...more], { cwd: `${repository}tests/bench`, env });
}
