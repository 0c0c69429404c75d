// What the pages need beside them: their libraries, as npm installs them, and a pyramid of tiles.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { repository } from "../../support/trial.mjs";

const FILES = {
  three: ["three/build/three.module.js", "three/build/three.core.js", "three/examples/jsm/controls/OrbitControls.js"],
  openlayers: ["ol/ol.css", "ol/dist/ol.js"],
  leaflet: ["leaflet/dist"],
  pixi: ["pixi.js/dist/pixi.min.js"],
  cesium: ["cesium/Build/Cesium"],
};

function tile(zoom, column, row) {
  const image = new PNG({ width: 256, height: 256 });
  for (let i = 0; i < 256 * 256; i++) {
    const shade = ((i >> 5) ^ (i >> 13)) & 1 ? 220 : 180;
    image.data.set([60 * column, shade - 40 * zoom, 255 - 60 * row, 255], 4 * i);
  }
  return PNG.sync.write(image);
}

export function install(t, library) {
  for (const name of FILES[library])
    cpSync(join(repository, "tests/node_modules", name), t.path(`node_modules/${name}`), { recursive: true });
  for (let zoom = 0; zoom <= 2; zoom++)
    for (let column = 0; column < 2 ** zoom; column++)
      for (let row = 0; row < 2 ** zoom; row++)
        t.write({ [`tiles/${zoom}/${column}/${row}.png`]: tile(zoom, column, row) });
}
