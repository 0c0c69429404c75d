// Opens a report.html from disk in Chromium and in Firefox, as its readers do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const DESKTOP = { width: 1200, height: 700 };
export const PHONE = { width: 390, height: 700 };

/** With no DNS, nothing that Puppeteer's own preferences overlook can reach a host either. */
const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};
const LAUNCH_OPTIONS = {
  "chromium-headless-shell": { headless: "shell", args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"] },
  "firefox-esr": { browser: "firefox", extraPrefsFirefox: QUIET_FIREFOX },
};

/** A page with the questions that the tests ask of it. */
class Reader {
  constructor(page, url) {
    Object.assign(this, { page, url });
  }

  /** Loads the report anew. */
  async open(hash = "", viewport = DESKTOP) {
    await this.page.goto("about:blank");
    await this.page.setViewport(viewport);
    await this.page.goto(this.url + hash);
    await this.page.waitForSelector("footer");
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((each) => each.textContent));
  }

  async shows(selector, texts) {
    assert.deepEqual(await this.texts(selector), texts, selector);
  }

  async matches(selector, pattern) {
    assert.match((await this.texts(selector)).join("\n"), pattern, selector);
  }

  async has(selector, count) {
    assert.equal((await this.texts(selector)).length, count, `the number of ${selector}`);
  }

  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  /** The element is whole in the window, and nothing lies over its top. */
  async sees(selector) {
    const isSeen = await this.page.$eval(selector, (element) => {
      const { left, top, width, bottom } = element.getBoundingClientRect();
      return bottom <= innerHeight + 1 && element.contains(document.elementFromPoint(left + width / 2, top + 2));
    });
    assert.ok(isSeen, `${selector} is in sight`);
  }

  /** Clicks the first such element that has the text. */
  async click(selector, text = "") {
    const index = (await this.texts(selector)).findIndex((each) => each.includes(text));
    assert.ok(index >= 0, `${selector} with "${text}"`);
    const element = (await this.page.$$(selector))[index];
    await element.evaluate(
      (each) => each.matches(".scenario[open] > summary") || each.scrollIntoView({ block: "center" }),
    );
    await element.click();
  }

  async press(...keys) {
    for (const key of keys) {
      const [name, modifier] = key.split(/(?<=.)\+/).reverse();
      if (modifier) await this.page.keyboard.down(modifier);
      await this.page.keyboard.press(name);
      if (modifier) await this.page.keyboard.up(modifier);
    }
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 20 }, ...values);
  }

  untilAt(hash) {
    return this.until((wanted) => decodeURIComponent(location.hash) === wanted, hash).catch(() =>
      assert.fail(`the address is ${this.page.url()}, not "${hash}"`),
    );
  }

  untilFocused(evidence) {
    return this.until((key) => document.activeElement.dataset.evidence === key, evidence);
  }

  /** Opens every fold, and those within them. */
  openAll() {
    return this.until(() => {
      const folds = [...document.querySelectorAll("details")];
      for (const fold of folds) fold.open = true;
      return folds.every((fold) => fold.children.length > 1);
    });
  }
}

/** Takes the steps in each browser. An error in the page fails them. */
export async function inEachBrowser(path, steps) {
  for (const [program, options] of Object.entries(LAUNCH_OPTIONS)) {
    const executablePath = execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
    const browser = await puppeteer.launch({ ...options, executablePath, timeout: 120_000 });
    try {
      const reader = new Reader(await browser.newPage(), pathToFileURL(path).href);
      const errors = [];
      reader.page.setDefaultTimeout(60_000);
      reader.page.on("pageerror", (error) => errors.push(error.message));
      await reader.open();
      await steps(reader, program);
      assert.deepEqual(errors, []);
    } catch (cause) {
      throw new Error(`in ${program}: ${cause.stack}`, { cause });
    } finally {
      await browser.close();
    }
  }
}
