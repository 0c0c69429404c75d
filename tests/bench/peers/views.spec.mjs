import { expect, test } from "@playwright/test";

for (const [index, tour] of JSON.parse(process.env.PEER_SETTINGS).tours.entries()) {
  test(`tour${index}`, async ({ page }) => {
    await page.goto("index.html", { waitUntil: "commit" });
    await page.waitForFunction("window.map?.loaded()");
    for (const [name, view] of Object.entries(tour)) {
      await page.evaluate(
        (camera) =>
          window.map
            .jumpTo(camera)
            .once("idle")
            .then(() => {}),
        view,
      );
      // One screenshot, since the map is idle. Where labels land depends on timing, so a few pixels must be forgiven.
      expect(await page.screenshot()).toMatchSnapshot(`${name}.png`, { maxDiffPixelRatio: 0.05 });
    }
  });
}
