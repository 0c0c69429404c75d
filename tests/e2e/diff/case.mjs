// The diff command. The kinds of PNG are covered by the unit tests.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import crc from "pngjs/lib/crc.js";

function png(width, height, change = () => {}, options = {}) {
  const image = new PNG({ width, height });
  image.data = Buffer.alloc(width * height * (options.bitDepth === 16 ? 8 : 4), 255);
  change(image.data);
  return PNG.sync.write(image, options);
}

export default {
  async "equal pixels in different encodings are the same"(t) {
    t.write({
      "a.png": png(9, 5),
      "b.png": png(9, 5, undefined, { colorType: 0 }),
      "c.png": png(9, 5, undefined, { bitDepth: 16 }),
    });
    for (const other of ["a.png", "b.png", "c.png"]) (await t.run(["diff", "a.png", other])).passes(/^same/);
  },

  async "a difference has its count, delta, regions and image"(t) {
    t.write({
      "a.png": png(100, 50),
      "b.png": png(100, 50, (data) => Object.assign(data, { 0: 250, 4: 200, [4 * 4090]: 0 })),
    });
    (await t.run(["diff", "a.png", "b.png", "out.png"])).exits(
      1,
      /3 pixels \(0.06%\) differ, by up to 255 levels, in 2 regions: 2x1 at 0,0; 1x1 at 90,40/,
    );
    assert.deepEqual(
      [...PNG.sync.read(readFileSync(t.path("out.png"))).data.subarray(4, 12)],
      [230, 0, 40, 255, 255, 255, 255, 255],
    );
    (await t.run(["diff", "a.png", "b.png", "--color-tolerance", "55", "--share-tolerance=0.0002"])).passes(/1 pixel/);
    (await t.run(["diff", "a.png", "b.png", "./a.png"])).exits(2, /would overwrite a.png/);
  },

  async "alpha, the low byte of 16 bits, and size all count"(t) {
    t.write({
      "a.png": png(4, 4),
      "alpha.png": png(4, 4, (data) => data.fill(9, 3, 4)),
      "fine.png": png(4, 4, (data) => data.fill(254, 0, 1), { bitDepth: 16 }),
      "wide.png": png(5, 3),
    });
    (await t.run(["diff", "a.png", "alpha.png"])).exits(1, /1 pixel/);
    (await t.run(["diff", "a.png", "fine.png"])).exits(1, /1 pixel/);
    (await t.run(["diff", "a.png", "wide.png", "out.png"])).exits(1, /4x4 became 5x3/, /7 pixels/);
  },

  async "a truncated, oversized, missing or foreign file is refused"(t) {
    const huge = png(1, 1);
    huge.writeUInt32BE(100_000, 16);
    huge.writeInt32BE(crc.crc32(huge.subarray(12, 29)), 29);
    t.write({
      "a.png": png(9, 9),
      "cut.png": png(9, 9).subarray(0, 50),
      "huge.png": huge,
      "text.png": "just some text",
    });
    for (const [name, pattern] of Object.entries({
      "cut.png": /truncated/,
      "huge.png": /larger than the limit/,
      "text.png": /Not a PNG/,
      "absent.png": /No such file/,
    }))
      (await t.run(["diff", "a.png", name])).exits(2, pattern, new RegExp(name));
  },
};
