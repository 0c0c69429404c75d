const { scratch, base, launchOptions, spec } = JSON.parse(process.env.PEER_SETTINGS);

export default {
  testMatch: `${spec}.spec.mjs`,
  timeout: 300_000,
  fullyParallel: true,
  reporter: "dot",
  outputDir: `${scratch}/playwright-output`,
  snapshotPathTemplate: `${scratch}/playwright-snapshots/{arg}{ext}`,
  expect: { toHaveScreenshot: { threshold: 0 } },
  use: { baseURL: base, viewport: { width: 1280, height: 800 }, launchOptions },
};
