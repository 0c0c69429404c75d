import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { tilesAt } from "./tiles.mjs";

for (const [group, count] of Object.entries({ core: 60, regressions: 2, features: 12, errors: 22 }))
  describe(group, () => {
    for (let zoom = 0; zoom < count; zoom++) it(`zoom ${zoom}`, () => assert.equal(tilesAt(zoom), 2 ** (2 * zoom)));
  });
