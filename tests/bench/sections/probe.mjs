// What the probe adds to a page, by the page's own clock: pairs of loads in one browser, with it and without.
import { readFileSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { sameBrowser } from "../browser.mjs";
import { finished, peerFlags } from "../peers/common.mjs";
import { serve } from "../peers/serve.mjs";
import { alternate, median, readJson, repository } from "../timing.mjs";

export const optIn = true;

/** A 95% interval of the median, from the order statistics. */
function interval(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const rank = Math.max(0, Math.floor(values.length / 2 - 0.98 * Math.sqrt(values.length)));
  return [median(values), sorted[rank], sorted.at(-1 - rank)].map((value) => value.toFixed(1));
}

async function load(browser, url, figure, probe) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const session = await page.createCDPSession();
  const inject = (target, method, key) => {
    for (const domain of ["Runtime", "Log", "Network"]) target.send(`${domain}.enable`);
    target.send("Runtime.addBinding", { name: "framegateSend" });
    return target.send(method, { [key]: `${probe}({ canvas: true, url: "" })` });
  };
  if (probe) {
    session.on("sessionattached", (worker) => {
      inject(worker, "Runtime.evaluate", "expression");
      worker.send("Runtime.runIfWaitingForDebugger");
    });
    await session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
    await session.send("Page.enable");
    await inject(session, "Page.addScriptToEvaluateOnNewDocument", "source");
  }
  await page.goto(url, { waitUntil: "domcontentloaded" });
  const ms = await page.evaluate(`${finished("window.app?.ready")}.then((settledMs) => ${figure})`);
  await context.close();
  return ms;
}

export default async function ({ scratch, rounds = 60 }) {
  const { path, flags } = await sameBrowser(scratch);
  const corpus = readJson(`${repository}fixtures/corpus.json`);
  const mounts = { ...corpus.mounts, "/bench/": "../tests/bench/pages", "/support/": "../tests/support/site" };
  const base = await serve(`${repository}fixtures`, { ...corpus, mounts });
  const probe = readFileSync(`${repository}build/scripts/probe.js`, "utf8");
  const defaultViewport = { width: 1280, height: 800 };
  const browser = await puppeteer.launch({
    executablePath: path,
    args: peerFlags(flags),
    headless: "shell",
    defaultViewport,
  });
  const pages = [
    ...corpus.scenarios.slice(0, 2).map(({ page }) => [page, "settledMs"]),
    ["bench/calls.html", "app.callsMs"],
  ];
  for (const [page, figure] of pages) {
    const { plain, probed } = await alternate(rounds, {
      plain: () => load(browser, base + page, figure),
      probed: () => load(browser, base + page, figure, probe),
    });
    const [added, low, high] = interval(probed.map((ms, round) => ms - plain[round]));
    const share = ((100 * added) / median(plain)).toFixed(1);
    console.log(
      `${page}: ${median(plain).toFixed(1)} ms without; the probe adds ${added} ms (${low} to ${high}), ${share}%`,
    );
  }
  await browser.close();
}
