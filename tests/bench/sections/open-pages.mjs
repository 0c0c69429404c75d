// What it would give ab to keep both builds open and take turns, so that a sample costs a click and not a load: how far
// two open pages of one build disagree on the time of a click, and so how long the clicks of a verdict would take.
import { sameBrowser } from "../browser.mjs";
import { launchBare } from "../peers/bare.mjs";
import { finished } from "../peers/common.mjs";
import { serve } from "../peers/serve.mjs";
import { median, readJson, repository, spread, sum } from "../timing.mjs";

export const optIn = true;

const TURNS = 16;
/** The standard errors by which 10% must lie past a limit of 5% for ab to say "slower", in half of all runs. */
const ERRORS_TO_A_VERDICT = 1.645;
const PARCELS = [
  [873, 403],
  [700, 600],
];
/** A click on a heavy app: it sorts and groups a table, and then draws. */
const HEAVY_CLICK = `addEventListener("pointerdown", () => {
  window.pressedAt = performance.now();
  const rows = Array.from({ length: 60000 }, (_, id) => ({ id, name: "row " + ((id * 7919) % 60000) }));
  window.groups = Object.groupBy(rows.sort((a, b) => (a.name < b.name ? -1 : 1)), ({ id }) => id % 100);
}, true)`;

async function open(browser, url, ready) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(url);
  await page.evaluate(finished(ready));
  await page.evaluate(HEAVY_CLICK);
  let clicks = 0;
  const click = async () => {
    await page.evaluate("window.before = app.selectedId");
    await page.mouse.click(...PARCELS[clicks++ % 2]);
    return page.evaluate(`${finished("app.selectedId !== before")}.then((ms) => ms - pressedAt)`);
  };
  await click(); // the cold one
  return { click, close: context.close };
}

export default async function ({ scratch, rounds = 10 }) {
  const { path, flags } = await sameBrowser(scratch);
  const corpus = readJson(`${repository}fixtures/corpus.json`);
  const [{ page, ready }] = corpus.scenarios;
  const url = `${await serve(`${repository}fixtures`, corpus)}${page}`;
  const browser = launchBare(path, flags, { width: 1280, height: 800 });
  const [differences, percents, pairMs] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    const pages = [await open(browser, url, ready), await open(browser, url, ready)];
    for (let turn = 0; turn < TURNS; turn++) {
      const [times, start] = [[], performance.now()];
      for (const side of turn & 2 ? [1, 0] : [0, 1]) times[side] = await pages[side].click();
      percents.push(100 * Math.log(times[1] / times[0]));
      pairMs.push(performance.now() - start);
    }
    for (const { close } of pages) await close();
    differences.push(median(percents.slice(-TURNS)));
  }
  await browser.close();
  const deviation = Math.sqrt(sum(percents.map((percent) => percent ** 2)) / percents.length);
  const pairs = Math.ceil(((ERRORS_TO_A_VERDICT * deviation) / 5) ** 2);
  console.log(`one pair of clicks differs by ${deviation.toFixed(0)}%, and takes ${spread(pairMs, " ms")}`);
  console.log(`the median of ${TURNS} pairs differs by ${spread(differences, "%")}`);
  console.log(`10% slower needs ${pairs} pairs: ${((pairs * median(pairMs)) / 1000).toFixed(0)} s of clicks alone`);
}
