// A library's site: its page, made from template.html; the library, as npm installs it; and a pyramid of tiles.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { repository } from "../../support/trial.mjs";

const style = (name) => `<link rel="stylesheet" href="node_modules/${name}" />`;
const script = (name) => `<script src="node_modules/${name}"></script>`;
const importMap = (imports) => `<script type="importmap">${JSON.stringify({ imports })}</script>`;

/** For each library, what is copied from node_modules, and the tags with which its page loads that. */
const LIBRARIES = {
  three: {
    files: ["three/build/three.module.js", "three/build/three.core.js", "three/examples/jsm/controls/OrbitControls.js"],
    head: importMap({
      three: "./node_modules/three/build/three.module.js",
      "three/addons/": "./node_modules/three/examples/jsm/",
    }),
  },
  openlayers: { files: ["ol/ol.css", "ol/dist/ol.js"], head: style("ol/ol.css") + script("ol/dist/ol.js") },
  leaflet: { files: ["leaflet/dist"], head: style("leaflet/dist/leaflet.css") + script("leaflet/dist/leaflet.js") },
  pixi: { files: ["pixi.js/dist/pixi.min.js"], head: script("pixi.js/dist/pixi.min.js") },
  cesium: {
    files: ["cesium/Build/Cesium"],
    head: style("cesium/Build/Cesium/Widgets/widgets.css") + script("cesium/Build/Cesium/Cesium.js"),
  },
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
  const { files, head } = LIBRARIES[library];
  const page = t.read("template.html").replaceAll("@LIBRARY@", library).replace("<!-- @HEAD@ -->", head);
  t.write({ [`${library}.html`]: page });
  for (const name of files)
    cpSync(join(repository, "tests/node_modules", name), t.path(`node_modules/${name}`), { recursive: true });
  for (let zoom = 0; zoom <= 2; zoom++)
    for (let column = 0; column < 2 ** zoom; column++)
      for (let row = 0; row < 2 ** zoom; row++)
        t.write({ [`tiles/${zoom}/${column}/${row}.png`]: tile(zoom, column, row) });
}
