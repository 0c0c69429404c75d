import { card } from "../shared/panels.js";
import { byId, element, factList, loadFonts } from "../shared/ui.js";
import { openPack, savePack } from "./pack.js";

/** @typedef {Awaited<ReturnType<typeof openPack>>} Pack */

const SHEETS_ACROSS = 8;
const SHEET_PIXELS = 64;
/** From the lowest ground to the highest. */
const TINTS = ["a9d0e6", "b9d8b0", "cfe3bf", "e4ebc8", "eee6c4", "e6d3ab", "d6b996", "f4f0e8"].map((hex) =>
  [0, 2, 4].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)),
);

/** @param {(ArrayBuffer | null)[]} sheets each holds one byte of height for each pixel */
function mosaic(sheets) {
  const canvas = element("canvas", "");
  canvas.width = canvas.height = SHEETS_ACROSS * (SHEET_PIXELS + 1) - 1;
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (const [index, sheet] of sheets.entries()) {
    if (!sheet) continue;
    const image = new ImageData(SHEET_PIXELS, SHEET_PIXELS);
    new Uint8Array(sheet).forEach((height, pixel) => {
      image.data.set(TINTS[Math.floor((height * TINTS.length) / 256)], 4 * pixel);
      image.data[4 * pixel + 3] = 255;
    });
    const [column, row] = [index % SHEETS_ACROSS, Math.floor(index / SHEETS_ACROSS)];
    context?.putImageData(image, column * (SHEET_PIXELS + 1), row * (SHEET_PIXELS + 1));
  }
  return canvas;
}

/** @param {Pack} pack */
function show(pack) {
  app.pack = pack?.status ?? null;
  byId("headline").textContent = pack ? `${pack.status.verified} sheets` : "Not saved";
  if (!pack) {
    byId("sheet").replaceChildren(card("No pack on this device", "Save it while you have a signal."));
    return;
  }
  const { resources, verified, fresh, ageMs } = pack.status;
  const facts = {
    Connection: navigator.onLine ? "Online" : "Offline",
    Verified: `${verified} of ${resources}`,
    Issued: `${Math.round(ageMs / 60_000)} min ago`,
    State: fresh ? "Fresh" : "Stale",
  };
  byId("pack").replaceChildren(factList(facts));
  byId("sheet").replaceChildren(card("Elevation", "Read from this device.", mosaic(pack.sheets)));
}

/** What the page shows, for whoever embeds or scripts it. */
const app = { ready: false, pack: /** @type {NonNullable<Pack>["status"] | null} */ (null) };
Object.assign(window, { app });

byId("save").addEventListener("click", async () => {
  await savePack();
  show(await openPack());
});

if (!navigator.serviceWorker.controller) await navigator.serviceWorker.register("service-worker.js");
await Promise.all([navigator.serviceWorker.ready, loadFonts()]);
const start = performance.now();
const stored = await openPack();
if (stored) performance.measure("verify", { start });
show(stored);
app.ready = true;
