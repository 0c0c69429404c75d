// A changed picture or a grown count is explained by its layer, source, camera, element or draw.
import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { pageWith } from "../../support/trial.mjs";
import { buildSite } from "../maps/site.mjs";

const SUSPECT = "possibly ";

async function causesOfAb(t, scenario = {}) {
  t.corpus(scenario);
  return (await t.run(["ab", "old", "new", "--corpus", "framegate.json", "--quick"])).scenario.causes ?? [];
}

function causesOfEdits(t, library, edits, common = []) {
  buildSite(t.path("old"), library, common);
  buildSite(t.path("new"), library, [...common, ...edits]);
  return causesOfAb(t);
}

function causesOfScripts(t, script, old, replacement, body) {
  for (const [side, text] of Object.entries({ old: script, new: script.replace(old, replacement) }))
    t.write({
      [`${side}/app.js`]: text,
      [`${side}/index.html`]: `${body}<script type="module" src="app.js"></script>`,
    });
  return causesOfAb(t);
}

/** Each pattern matches one of the causes that are given as such, and there are no others. */
function assertBlames(causes, ...patterns) {
  const blamed = causes.filter((cause) => !cause.startsWith(SUSPECT));
  for (const pattern of patterns)
    assert.ok(
      blamed.some((cause) => pattern.test(cause)),
      `${pattern} in ${causes.join("\n")}`,
    );
  assert.equal(blamed.length, patterns.length, causes.join("\n"));
}

const TRIANGLES = `const gl = document.querySelector("canvas").getContext("webgl2");
const program = gl.createProgram();
for (const [type, source] of [
  [gl.VERTEX_SHADER, "uniform float x; void main() { gl_Position = vec4(x, 0, 0, 1); gl_PointSize = 30.0; }"],
  [gl.FRAGMENT_SHADER, "uniform lowp vec3 tint; void main() { gl_FragColor = vec4(tint, 1); }"],
]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
const place = (x, tint) => {
  gl.uniform1f(gl.getUniformLocation(program, "x"), x);
  gl.uniform3fv(gl.getUniformLocation(program, "tint"), tint);
};
function drawSun() {
  place(-0.5, [1, 0.5, 0]);
  gl.drawArrays(gl.POINTS, 0, 1);
}
function drawMoon() {
  place(0.5, [0, 0, 1]);
  for (let times = 0; times < 2; times++) gl.drawArrays(gl.POINTS, 0, 1);
}
drawSun();
drawMoon();`;

const FAR_LAYER =
  '{ id: "far", type: "circle", source: "stops", filter: ["==", "name", "Airport"], paint: { "circle-radius": 3 } },';

export default {
  async "each stop of a tour has a scene of the style as it then is"(t) {
    buildSite(t.folder, "maplibre");
    const changes = {
      moved: { camera: { zoom: 14 } },
      painted: { evaluate: '$map.setPaintProperty("parks", "fill-color", "#123456")' },
      emptied: { evaluate: '$map.getSource("stops").setData({ type: "FeatureCollection", features: [] })' },
      projected: { evaluate: '$map.setProjection({ type: "globe" })' },
    };
    const steps = Object.entries(changes).flatMap(([snapshot, step]) => [step, { snapshot }]);
    t.corpus({ steps: [{ snapshot: "first" }, ...steps] });
    const run = (await t.run(["run", "--quick"])).exits(1, /has no approved image/);
    const [first, second] = run.scenario.exactPasses.map(({ evidence }) =>
      evidence.snapshots.map(({ scene }) => JSON.parse(t.read(`framegate-artifact/${scene}`)).parts),
    );
    // The second pass describes each one anew, and says where its layers lie.
    const factsOf = (scenes) => scenes.map((parts) => parts.map(({ name, facts }) => [name, facts]));
    assert.deepEqual(factsOf(first), factsOf(second));
    assert.equal(new Set(factsOf(first).map((facts) => JSON.stringify(facts))).size, 5);
    assert.ok(second.every((parts) => parts.some(({ name, placed }) => name === "streets" && placed)));
    assert.deepEqual(
      run.scenario.exactPasses.map(({ metrics }) => "scriptWork" in metrics),
      [true, false],
    );
    assert.doesNotMatch(run.text, /two exact passes differ/);
  },

  async "a tour whose pictures and script work have both changed has the same script work in both passes"(t) {
    const busy = "for (let i = 0; i < 2e7; i++) window.last = i;\nconst halo";
    buildSite(t.path("old"), "maplibre");
    buildSite(t.path("new"), "maplibre", [
      ['"#a9cf9b"', '"#ff0000"'],
      ["const halo", busy],
    ]);
    t.corpus({ steps: [{ tour: { near: { zoom: 14 }, far: { zoom: 12.5 } } }] });
    const run = (await t.run(["ab", "old", "new", "--quick"])).exits(1, /parks: fill-color/, /scriptWork went from/);
    const [first, second] = run.scenario.exactPasses.map(({ metrics }) => metrics.scriptWork);
    assert.ok(Math.abs(first - second) < 1000, `${first} and ${second}`);
  },

  async "MapLibre: what changed where the pixels did is blamed, and what changed elsewhere is not"(t) {
    const edits = [
      ['"line-color": "#c33"', '"line-color": "#fe9"'],
      ['"circle-radius": 3', '"circle-radius": 4'],
      ['{ id: "parks", type: "fill",', '{ id: "parks", type: "fill", layout: { visibility: "none" },'],
      ["at(-2, -2)", "at(-2, -1)"],
    ];
    const causes = await causesOfEdits(t, "maplibre", edits, [['{ id: "stops"', `${FAR_LAYER} { id: "stops"`]]);
    assertBlames(
      causes,
      /^tramways: line-color #c33 -> #fe9$/,
      /^parks: hidden$/,
      /^source stops: data 4 features #\w+ -> 4/,
    );
    assert.ok(causes.includes(`${SUSPECT}far: circle-radius 3 -> 4`));
    assert.doesNotMatch(causes.join(), /homes|streets|ground|-names/);
  },

  async "MapLibre: a layer that shows nothing accounts for its draws"(t) {
    const ghost =
      '{ id: "ghost", type: "fill-extrusion", source: "blocks", paint: { "fill-extrusion-opacity": 0.001 } },';
    const causes = await causesOfEdits(t, "maplibre", [['{ id: "streets"', `${ghost} { id: "streets"`]]);
    assert.match(causes[0], /^ghost: drawCalls 0 -> \d+, vertices 0 -> .*uploadBytes 0.* \(layer added\)$/);
    assert.doesNotMatch(causes.join(), /homes|parks|streets|stops|tramways/);
  },

  async "deck.gl: a prop, an accessor and a layer's vertices"(t) {
    const edits = [
      ["getLineColor: [204, 51, 51]", "getLineColor: [0, 51, 51]"],
      ["({ at }) => at", "({ at }) => [at[0] + 0.001, at[1]]"],
    ];
    const causes = await causesOfEdits(t, "deck", edits);
    assertBlames(
      causes,
      /^tramways: getLineColor \[204,51,51\] -> \[0,51,51\]$/,
      /^stops: getPosition \[13.4,52.5.*13.401/,
    );
  },

  async "OpenLayers: a style, and a layer that has moved up"(t) {
    const parks = 'layer("parks", parks, { "fill-color": "#a9cf9b" }),';
    const edits = [
      ["radius: 7", "radius: 9"],
      [parks, ""],
      ["  ],\n  view", `${parks}],\n  view`],
    ];
    const causes = await causesOfEdits(t, "openlayers", edits);
    assertBlames(causes, /^stops: image-radius 7 -> 9$/, /^parks: moved above stops$/);
  },

  async "Leaflet: a camera that has moved comes first"(t) {
    const edits = [
      ["14);", "15);"],
      ['color: "#c33"', 'color: "#33c"'],
    ];
    const causes = await causesOfEdits(t, "leaflet", edits);
    assert.deepEqual(causes.slice(0, 2), ["camera: zoom 14 -> 15", "tramways: color #c33 -> #33c"]);
  },

  async "any WebGL page: the draw whose uniform changed, and its caller"(t) {
    const causes = await causesOfScripts(t, TRIANGLES, "[1, 0.5, 0]", "[1, 0, 0]", "<canvas></canvas>");
    assertBlames(causes, /^drawArrays in drawSun \(.*app.js:20\): uniform tint \[1,0.5,0\] -> \[1,0,0\]$/);
  },

  async "any WebGL page: the caller that draws more"(t) {
    const causes = await causesOfScripts(t, TRIANGLES, "times < 2", "times < 40", "<canvas></canvas>");
    assertBlames(causes, /^drawArrays in drawMoon \(.*app.js:24\): drawCalls 2 -> 40$/);
  },

  async "an element is blamed, and not those that it pushed aside"(t) {
    const script = `${TRIANGLES} document.querySelector("#legend b").style.fontSize = "20px";`;
    const body = '<p id="legend"><b>Parks</b></p><p id="note">Open daily</p><canvas></canvas>';
    const causes = await causesOfScripts(t, script, "20px", "30px", body);
    assert.deepEqual(causes, ["p#legend > b: font-size 20px -> 30px"]);
  },

  async "content that has no layout is left out of a scene"(t) {
    const row = (top, name) =>
      `<p style="position: absolute; top: ${top}px; content-visibility: auto"><b id="${name}" style="position: relative; top: -${top}px">row</b></p>`;
    t.write({ "index.html": pageWith("draw()", `${row(0, "near")}${row(9000, "far")}<canvas></canvas>`) });
    t.corpus({});
    (await t.run(["run", "--quick"])).passes();
    const [scene] = readdirSync(t.path("framegate-artifact/scenes"));
    const { parts } = JSON.parse(t.read(`framegate-artifact/scenes/${scene}`));
    assert.deepEqual(
      parts.filter(({ type }) => type === "b").map(({ name }) => name),
      ["b#near"],
    );
  },

  async "a snapshot is explained against its approved image, and two artifacts with no browser"(t) {
    const quick = (output) => t.run(["run", "--quick", "--output", output]);
    buildSite(t.folder, "leaflet");
    t.corpus({ steps: [{ snapshot: "town" }] });
    await quick("first");
    (await t.run(["approve", "first"])).passes();
    (await quick("old")).passes();
    buildSite(t.folder, "leaflet", [['color: "#c33"', 'color: "#33c"']]);
    const cause = /^tramways: color #c33 -> #33c$/;
    assertBlames((await quick("new")).exits(1).scenario.causes, cause);

    const scene = `snapshots/s/${readdirSync(t.path("snapshots/s")).find((name) => name.endsWith(".scene.json"))}`;
    const { imageSha256 } = JSON.parse(t.read(scene));
    t.write({ [scene]: { imageSha256, parts: [{ kind: "planet" }] } });
    const damaged = await t.start(["run", "--quick", "--output", "damaged"]).ended;
    assertBlames(damaged.exits(1).scenario.causes, /scene cannot be read: .*kind/);
    rmSync(t.path(scene));
    assertBlames((await quick("bare")).exits(1).scenario.causes, /has no scene file/);

    const compared = await t.run(["compare", "old", "bare"], { env: { CHROME_PATH: "/absent" } });
    assert.match(compared.exits(1).scenario.causes[0], cause);
  },

  async "a scene keeps no secret"(t) {
    t.write({ "index.html": pageWith("draw(); document.body.append(location.search)") });
    t.corpus({ page: "index.html?who=$" + "{env:WHO}" });
    const run = (await t.run(["run", "--quick"], { env: { WHO: "hunter2hunter2" } })).passes();
    assert.match(run.file(run.scenario.exactPasses[0].evidence.screenshot.scene), /who=/);
    run.hides("hunter2hunter2");
  },
};
