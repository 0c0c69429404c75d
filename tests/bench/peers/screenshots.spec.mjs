import { expect, test } from "@playwright/test";

for (let index = 0; index < JSON.parse(process.env.PEER_SETTINGS).count; index++) {
  test(`p${index}`, async ({ page }) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`p${index}.html`, { waitUntil: "commit" });
    await page.waitForFunction("window.ready");
    await expect(page).toHaveScreenshot(`p${index}.png`);
    expect(errors).toEqual([]);
  });
}
