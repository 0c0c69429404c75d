// The device that a page believes it has, and the steps for fingers, held keys, lists and scrolling.
// A scenario that passes has met its expectations in the exact pass and in real time.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pageWith, repository } from "../../support/trial.mjs";

const CANVAS = '<canvas width="400" height="300" style="display: block; touch-action: none"></canvas>';
const equals = (expect, value) => ({ expect, equals: value });
const listen = (types, describe) => `draw(); window.seen = [];
  for (const type of ${JSON.stringify(types.split(" "))}) addEventListener(type, (e) => seen.push(${describe}));`;
const sees = (...events) => equals("seen.splice(0)", events);

async function travel(t, script, scenarios, body = CANVAS) {
  t.write({ "index.html": pageWith(script, body) });
  t.corpus(scenarios);
  const run = (await t.run(["run"])).passes(/exact pass/, /sample 1 of 1/);
  assert.deepEqual(run.messages("warning"), []);
  return run;
}

export default {
  async "the settings reach the page, and are gone in the next scenario"(t) {
    const script = `draw(); window.device = () => ({
      dark: matchMedia("(prefers-color-scheme: dark)").matches,
      calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
      touch: navigator.maxTouchPoints > 1 && "ontouchstart" in window,
      answers: [confirm("Sure?"), prompt("Name?")],
    });
    window.locate = () => new Promise((resolve) => navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve([coords.longitude, coords.latitude, coords.accuracy]), () => resolve("denied")));`;
    await travel(t, script, [
      {
        id: "phone",
        touch: true,
        colorScheme: "dark",
        reducedMotion: "reduce",
        geolocation: { longitude: -3.7, latitude: 40.4, accuracy: 20 },
        dialogs: { promptText: "Depot" },
        steps: [
          equals("device()", { dark: true, calm: true, touch: true, answers: [true, "Depot"] }),
          { reload: true },
          equals("locate()", [-3.7, 40.4, 20]),
        ],
      },
      {
        id: "usual",
        steps: [
          equals("device()", { dark: false, calm: false, touch: false, answers: [false, null] }),
          equals(
            "navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state === 'granted')",
            false,
          ),
        ],
      },
    ]);
  },

  async "an initScript runs first in each document, and is not the page's work"(t) {
    t.write({ "flags.js": 'localStorage.flag = "on"; for (let i = 0; i < 1e5; i++) window.flag = "file"; // the end' });
    const steps = (flag) => [equals("[early, frames[0].flag]", [flag, flag])];
    const run = await travel(
      t,
      "draw()",
      [
        { id: "inline", initScript: "window.flag = 'inline'", steps: steps("inline") },
        { id: "file", initScript: { path: "flags.js" }, cache: "warm", steps: steps("file") },
      ],
      `<script>window.early = window.flag</script>${CANVAS}<iframe srcdoc="a frame"></iframe>`,
    );
    for (const [, work] of JSON.stringify(run.report).matchAll(/"scriptWork":(\d+)/g)) assert.ok(work < 1e4, work);
    t.corpus({ initScript: "missing()" });
    (await t.run(["run", "--quick"])).exits(1, /the initScript threw ReferenceError: missing is not defined/);
    t.corpus({ initScript: "let let" });
    (await t.run(["run", "--quick"])).exits(1, /SyntaxError/);
  },

  async "a tap is a real touch, two taps stay two, and a pinch has its scale"(t) {
    const script = `${listen("touchstart touchend click dblclick contextmenu", "[type, e.detail, e.shiftKey].join()")}
      window.spreads = [];
      for (const type of ["touchstart", "touchmove"]) addEventListener(type, ({ touches: [a, b] }) => {
        if (b) draw(spreads.push(b.clientX - a.clientX) / 100);
      });`;
    const tapped = (shift) => sees(`touchstart,0,${shift}`, `touchend,0,${shift}`, `click,1,${shift}`);
    const steps = [
      { tap: [200, 150], until: "seen.length === 3" },
      tapped(false),
      { tap: "canvas", modifiers: ["Shift"] },
      tapped(true),
      { pinch: [200, 150], scale: 2, moves: 4, name: "in" },
      equals("spreads.at(-1) / spreads.splice(0)[0]", 2),
      { pinch: [40, 150], scale: 0.5, moves: 2 },
      equals("[spreads[0], spreads.at(-1)]", [80, 40]),
    ];
    const { metrics } = await travel(t, script, { touch: true, steps });
    assert.ok(metrics.interactionLatencyMs > 0 && metrics["steps.in.frameRateFps"] > 0);
    t.corpus({ touch: true, steps: [{ pinch: [5, 150], scale: 2 }] });
    (await t.run(["run", "--quick"])).failsWith(/step 1 \(pinch\): the point \[5, 150\] .* no room/);
  },

  async "modifiers are pressed before a pointer step and released after it"(t) {
    const describe = '[type, e.key, e.shiftKey && "S", e.ctrlKey && "C", e.altKey && "A"].filter(Boolean).join(" ")';
    await travel(t, listen("keydown keyup mousedown mouseup wheel", describe), {
      steps: [
        { drag: [100, 100], to: [200, 200], moves: 2, modifiers: ["Shift", "Alt"] },
        sees("keydown Shift S", "keydown Alt S A", "mousedown S A", "mouseup S A", "keyup Shift A", "keyup Alt"),
        { wheel: [100, 100], deltaY: 100, moves: 1, modifiers: ["Shift"] },
        sees("keydown Shift S", "wheel S", "keyup Shift"),
        { click: [100, 100], modifiers: ["ControlOrMeta"] },
        sees("keydown Control C", "mousedown C", "mouseup C", "keyup Control"),
        { click: [100, 100] },
        sees("mousedown", "mouseup"),
      ],
    });
  },

  async "select chooses by value or label, waits for the option, and lists what there is"(t) {
    const options = '<option value="r">Roads</option><option value="p">Parks</option>';
    const body = `${CANVAS}<select id="one">${options}</select><select id="many" multiple>${options}</select>`;
    const script = `${listen("input change", "[type, ...[...e.target.selectedOptions].map((o) => o.value)].join()")}
      window.addLater = () => void setTimeout(() => one.add(new Option("Water", "w")), 300);`;
    const steps = [
      { select: "#one", option: "Parks", name: "layer", until: "seen.length" },
      sees("input,p", "change,p"),
      { select: "#many", option: ["p", "Roads"] },
      sees("input,r,p", "change,r,p"),
      { evaluate: "addLater(); window.asked = true", until: "window.asked" },
      { select: "#one", option: "w" },
      sees("input,w", "change,w"),
    ];
    assert.ok((await travel(t, script, { steps }, body)).metrics["steps.layer.latencyMs"] > 0);
    t.corpus({ timeoutMs: 2000, steps: [{ select: "#one", option: "Rail" }] });
    (await t.run(["run", "--quick"])).failsWith(/step 1 \(select\).* no option "Rail", but "Roads", "Parks"/);
  },

  async "scroll moves the document or an element, and a place comes into view by itself"(t) {
    const body = `<style>html { scroll-behavior: smooth } canvas { position: fixed; z-index: -1 }</style>${CANVAS}
      <div id="list" style="height: 100px; overflow: auto"><div style="height: 900px"></div></div>
      <div id="tall" style="height: 3000px"></div><div id="lazy" style="height: 100px"></div>`;
    const script = `${listen("click", "e.target.id")}
      new IntersectionObserver(([{ isIntersecting }]) => {
        lazy.innerHTML = isIntersecting ? '<div id="map" style="height: 100px"></div>' : "";
      }).observe(lazy);`;
    const steps = [
      { click: "#lazy" },
      sees("map"),
      { scroll: [0, 40], name: "up", until: "!lazy.firstChild" },
      equals("scrollY", 40),
      { scroll: { selector: "#list", to: [0, 500] } },
      equals("[scrollY, list.scrollTop]", [40, 500]),
      { click: { selector: "#tall", at: [10, 2000] } },
      sees("tall"),
      { scroll: "#lazy" },
      { expect: { selector: "#map" } },
    ];
    await travel(t, script, { steps }, body);
  },

  async "a setting or a step that cannot work is refused with its place"(t) {
    for (const [scenario, pattern] of [
      [{ steps: [{ repeat: 4, steps: [{ tap: [1, 1] }] }] }, /scenarios\[0\]\.touch: a tap step needs "touch": true/],
      [{ touch: true, steps: [{ pinch: [1, 1] }] }, /a pinch step needs "scale"/],
      [{ steps: [{ click: [1, 1], modifiers: ["Ctrl"] }] }, /modifiers\[0\]: expected one of "Alt", "Control"/],
      [{ steps: [{ select: "#a", option: 2 }] }, /steps\[0\]\.option: expected an option's value or label/],
      [{ steps: [{ scroll: {} }] }, /steps\[0\]\.scroll: give a selector/],
      [{ geolocation: { longitude: 40, latitude: 120 } }, /geolocation\.latitude: expected a number from -90 to 90/],
      [{ initScript: "flags.js" }, /initScript: .* a file is written \{"path": "flags.js"\}/],
      [{ initScript: { path: "absent.js" } }, /the initScript of s: .*absent\.js/],
      [{ dialogs: { answer: "dismiss", promptText: "a" } }, /dialogs\.promptText/],
    ]) {
      t.corpus(scenario);
      (await t.run(["run"])).exits(2, pattern);
    }
  },

  async "MapLibre is tapped, pinched, zoomed to a box and told where it is"(t) {
    cpSync(join(repository, "node_modules/maplibre-gl/dist"), t.path("maplibre"), { recursive: true });
    const script = `import { GeolocateControl, Map } from "/maplibre/maplibre-gl.mjs";
      const data = { type: "Point", coordinates: [10, 50] };
      const layers = [{ id: "stop", type: "circle", source: "stop", paint: { "circle-radius": 30 } }];
      const style = { version: 8, sources: { stop: { type: "geojson", data } }, layers };
      window.map = new Map({ container: "view", style, center: data.coordinates, zoom: 3 });
      map.addControl(new GeolocateControl()).on("click", "stop", () => (window.picked = true));`;
    const body = '<link rel="stylesheet" href="maplibre/maplibre-gl.css"><div id="view" style="height: 300px"></div>';
    const steps = [
      { tap: [200, 150], until: "window.picked" },
      { pinch: [200, 150], scale: 4, moves: 20 },
      equals("Math.round(map.getZoom())", 5),
      { drag: [150, 113], to: [250, 187], moves: 2, modifiers: ["Shift"] },
      equals("Math.round(map.getZoom())", 7),
      { tap: ".maplibregl-ctrl-geolocate", until: "map.getZoom() > 10" },
      equals("map.getCenter().toArray().map((degrees) => +degrees.toFixed(3))", [10.001, 50]),
    ];
    const geolocation = { longitude: 10.001, latitude: 50, accuracy: 10 };
    const device = { touch: true, reducedMotion: "reduce", geolocation };
    await travel(t, script, { ...device, steps }, body);
  },
};
