// A corpus's journeys as a Playwright or Puppeteer user would script them, on framegate's browser and flags.
// usage: journeys.mjs playwright|puppeteer|bare CORPUS BROWSER FLAGS_AS_JSON
// It prints how long the pages themselves worked: from navigation to the frame after `ready`, and from the press to
// the frame after `until`.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { launchBare } from "./bare.mjs";
import { finished, peerFlags } from "./common.mjs";
import { serve } from "./serve.mjs";

const [library, corpusPath, executablePath, flags] = process.argv.slice(2);
const corpus = JSON.parse(readFileSync(corpusPath, "utf8"));
const args = peerFlags(JSON.parse(flags));
const viewport = { width: 1280, height: 800 };

const drivers = {
  bare() {
    const browser = launchBare(executablePath, args, viewport);
    return { browser, newContext: browser.newContext };
  },
  async playwright() {
    const browser = await (await import("playwright-core")).chromium.launch({ executablePath, args });
    return { browser, newContext: () => browser.newContext({ viewport }) };
  },
  async puppeteer() {
    const browser = await (await import("puppeteer-core")).launch({
      executablePath,
      args,
      headless: "shell",
      defaultViewport: viewport,
    });
    return { browser, newContext: () => browser.createBrowserContext() };
  },
};

const [{ browser, newContext }, base] = await Promise.all([drivers[library](), serve(dirname(corpusPath), corpus)]);
let pagesMs = 0;
for (const scenario of corpus.scenarios.filter(({ tags }) => tags?.includes("core"))) {
  for (let run = 0; run < 6; run++) {
    const context = await newContext();
    const page = await context.newPage();
    page.on("console", (message) => assert.notEqual(message.type(), "error", message.text()));
    page.on("pageerror", assert.fail).on("requestfailed", (request) => assert.fail(request.url()));
    await page.goto(base + scenario.page, { waitUntil: library === "playwright" ? "commit" : "domcontentloaded" });
    pagesMs += await page.evaluate(finished(scenario.ready));
    for (const step of scenario.steps) {
      if (step.expect) assert.deepEqual(await page.evaluate(step.expect), step.equals);
      if (!step.click) continue;
      const pressed =
        "new Promise((resolve) => addEventListener('pointerdown', (event) => resolve(event.timeStamp), true))";
      await page.evaluate(
        `void (window.latency = Promise.all([${pressed}, ${finished(step.until)}]).then(([start, end]) => end - start))`,
      );
      await page.mouse.click(...step.click);
      pagesMs += await page.evaluate("window.latency");
    }
    createHash("sha256")
      .update(await page.screenshot({ optimizeForSpeed: true }))
      .digest();
    await context.close();
  }
}
await browser.close();
console.log(JSON.stringify({ pagesMs }));
