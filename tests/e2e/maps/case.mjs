// Journeys in a map's own terms, on minified pages that expose no global.
import assert from "node:assert/strict";
import { buildSite } from "./site.mjs";

const feature = (layer, name) => ({ feature: { layer, where: { name } } });
const shows = (text) => ({ selector: "output", text });
const pick = (layer, name) => ({ click: feature(layer, name), until: shows(name) });
const AIRPORT = [13.436, 52.51125];

/** For each library: an expression that is true at the airport, and its zoom for the town. */
const LIBRARIES = {
  maplibre: ["$map.getCenter().lng", 13],
  deck: ["$map.getViewports()[0].longitude", 13],
  openlayers: ["$map.getView().getCenter()[0] / 111319.49079327357", 14],
  leaflet: ["$map.getCenter().lng", 14],
};

/** Gives the failures of each scenario, by its id. */
async function failuresOf(t, scenarios, defaults) {
  t.corpus(
    Object.entries(scenarios).map(([id, steps]) => ({ id, steps })),
    { defaults },
  );
  const { items } = (await t.run(["run"])).report.evaluation;
  const failures = items.filter(({ level }) => level === "failure");
  return Object.fromEntries(failures.map(({ scenarioId, message }) => [scenarioId, message]));
}

const journeys = Object.entries(LIBRARIES).map(([library, [longitude, zoom]]) => [
  `${library}: features and coordinates are picked, and the camera moves`,
  async (t) => {
    buildSite(t.folder, library);
    const isAt = (lng) => ({ expect: `Math.abs(${longitude} - ${lng}) < 1e-4` });
    const steps = [
      pick("stops", "Depot"),
      pick("parks", "Block -3/-1"),
      pick("tramways", "Line 1"),
      { click: { lngLat: [13.392, 52.495] }, until: shows("Harbour") },
      { camera: { center: AIRPORT, zoom: zoom + 1 } },
      isAt(AIRPORT[0]),
      pick("stops", "Airport"),
      { camera: { bounds: [13.39, 52.495, 13.41, 52.505] } },
      isAt(13.4),
      { click: feature("stops", "Airport") },
    ];
    // OpenLayers takes two quick clicks for a double click, wherever they are.
    const paced = library === "openlayers" ? steps.flatMap((step) => [step, { wait: 260 }]) : steps;
    t.corpus({ ready: "$map", steps: paced });
    (await t.run(["run"])).failsWith(/"Airport".*it is off screen.*in view: .*"Market"/);
  },
]);

export default {
  ...Object.fromEntries(journeys),

  async "a feature that is missing or covered fails, and the message lists what is there"(t) {
    const panel =
      '<aside style="position: fixed; inset: 0 0 0 260px; z-index: 500; background: white"></aside><output>';
    buildSite(t.folder, "leaflet", [
      ["<output>", panel],
      ['{ name: "Harbour" }),', '{ name: "Harbour" }), feature("Point", at(-2, -2), { name: "Ferry" }),'],
    ]);
    const failures = await failuresOf(t, {
      name: [{ click: feature("stops", "Dpot") }],
      layer: [{ click: feature("stop", "Depot") }],
      panel: [{ click: feature("stops", "Depot") }],
      under: [{ click: feature("stops", "Harbour") }],
      far: [{ hover: { lngLat: [2.35, 48.85] } }],
      tilt: [{ camera: { pitch: 40 } }],
    });
    assert.match(failures.name, /no feature matches; in view: {"name":"Market"}, {"name":"Depot"}/);
    assert.match(failures.layer, /no such layer; it has stops, tramways, parks/);
    assert.match(failures.panel, /covered by aside/);
    assert.match(failures.under, /covered by {"name":"Ferry"} of stops/);
    assert.match(failures.far, /\[2.35, 48.85\]: it is off screen/);
    assert.match(failures.tilt, /cannot move the camera: Leaflet has no pitch/);
  },

  async "a page without a map says so, and keeps a $map of its own"(t) {
    const run = await t.measure("draw(); window.$map = 7", {
      steps: [{ expect: "window.$map", equals: 7 }, { camera: { zoom: 3 } }],
    });
    run.failsWith(/step 2.*the document has no map of MapLibre/);
  },

  async "of two maps a selector chooses, also one that is made late and again after a reload"(t) {
    buildSite(t.folder, "maplibre", [
      [
        'id="town"></div>',
        'id="town" style="height: 50%"></div><div class="map" id="detail" style="height: 50%"></div>',
      ],
      ["open(container);", "setTimeout(open, container.id === 'detail' ? 300 : 0, container);"],
    ]);
    const steps = [
      { camera: { center: AIRPORT } },
      pick("stops", "Airport"),
      { click: { ...feature("stops", "Market"), map: "#town" }, until: shows("Market") },
      { reload: true },
      { evaluate: "$map.setZoom(11)" },
      { expect: "[$map.getZoom(), $mapIn('#town').getZoom()]", equals: [11, 13] },
    ];
    t.corpus([
      { id: "chosen", map: "#detail", ready: "$map.loaded()", steps },
      { id: "open", steps: steps.slice(0, 1) },
    ]);
    (await t.run(["run"])).failsWith(/choose a map with "map": the page has div#town \(.*div#detail/);
  },

  async "a tour has a snapshot of each view, and looking for a feature is not the page's work"(t) {
    buildSite(t.folder);
    const tour = { airport: { center: AIRPORT }, tilted: { bearing: 30, pitch: 40 } };
    const hover = (place) => [{ hover: place, name: "point" }];
    t.corpus([
      { id: "tour", steps: [{ tour }] },
      { id: "feature", steps: hover(feature("stops", "Market")) },
      { id: "pixel", steps: hover([200, 150]) },
    ]);
    const run = (await t.run(["run"])).failsWith(/"airport" has no approved/, /"tilted" has no approved/);
    assert.equal(new Set(run.scenario.pixelChecks.map(({ actual }) => actual)).size, 2);
    const [, byFeature, byPixel] = run.report.scenarios.map(
      ({ exactPasses }) => exactPasses[0].metrics["steps.point.scriptWork"],
    );
    assert.ok(byPixel > 0);
    assert.equal(byFeature, byPixel);
  },

  async "mistakes in places, views and tours are named"(t) {
    for (const [step, cause] of [
      [{ click: { lngLat: [52.5, 113.4] } }, /lngLat: 113.4 is no latitude/],
      [{ click: { lngLat: [1, 2], selector: "a" } }, /no other key but "map"/],
      [{ click: { at: [1, 2], map: "a" } }, /goes with "lngLat" or "feature"/],
      [{ click: { feature: {} } }, /give "layer", "where" or both/],
      [{ click: { feature: { where: { name: [] } } } }, /"name" must be a string/],
      [{ camera: {} }, /at least one of center/],
      [{ camera: { bounds: [0, 0, 1, 1], zoom: 2 } }, /in place of "center"/],
      [{ camera: { bounds: [0, 1, 1, 0] } }, /south below north/],
      [{ tour: {} }, /at least one view/],
      [{ tour: { "a/b": { zoom: 1 } } }, /"a\/b"/],
      [{ tour: { a: { zom: 1 } } }, /tour.a.zom/],
      [{ tour: { a: {} } }, /at least one of center/],
    ]) {
      t.corpus({ steps: [step] });
      (await t.run(["run"])).exits(2, cause);
    }
  },

  async "init tries first the layers whose clicks the page listens to"(t) {
    buildSite(t.path("dist"), "maplibre");
    const run = (await t.run(["init", "--samples", "1", "--viewport", "640x480"])).passes(
      /responds to a click on the feature { "layer": "stops"/,
    );
    assert.equal(run.text.match(/index: exact pass/g).length, 2); // the survey, and one try
  },

  async "init proposes a pick of a real feature"(t) {
    buildSite(t.path("dist"), "leaflet");
    (await t.run(["init", "--samples", "2"])).passes(/responds to a click on the feature/);
    assert.deepEqual(JSON.parse(t.read("framegate.json")).scenarios[0].steps, [
      { snapshot: "loaded" },
      { click: feature("stops", "Market"), name: "pick" },
      { snapshot: "picked" },
    ]);
  },
};
