// Leaks of each kind of GL and WebGPU object, and where they were made.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pageWith, repository } from "../../support/trial.mjs";

const KINDS = "Program Shader Framebuffer Renderbuffer VertexArray Sampler Query Sync TransformFeedback".split(" ");
const repeat = { repeat: 4, name: "cycle", steps: [{ evaluate: "cycle()" }] };

/** Gives the faults of the exact pass, and its growth by kind where there is any. */
async function cycle(t, app, scenario = {}) {
  t.write({ "app.js": app, "index.html": pageWith('import "./app.js";') });
  t.corpus({ quietMs: 20, steps: [repeat], ...scenario });
  const run = await t.run(["run", "--quick"]);
  const grown = Object.entries(run.metrics).filter(([name, value]) => name.endsWith("Growth") && value);
  const growth = Object.fromEntries(grown.map(([name, value]) => [name.slice("steps.cycle.".length, -6), value]));
  return { run, growth, faults: run.sample.errors.journey ?? [] };
}

const everyKind = (deletes) => `import { draw } from "/draw.js"; const gl = draw(); const kept = [];
  const make = (kind) => kind === "Sync" ? gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
    : gl["create" + kind](...(kind === "Shader" ? [gl.VERTEX_SHADER] : []));
  window.cycle = () => { for (const kind of ${JSON.stringify(KINDS)}) {
    kept.push(make(kind)); make(kind); if (${deletes}) gl["delete" + kind](kept.at(-1)); } };`;

export default {
  async "each kind of GL object has its metric, and what is deleted or collected is no leak"(t) {
    const leaking = await cycle(t, everyKind(false));
    leaking.run.exits(1, /4 cycles leaked 4 GL programs, 4 GL shaders, .* 4 GL transform feedbacks/);
    const names = KINDS.map((kind) => kind[0].toLowerCase() + kind.slice(1));
    assert.deepEqual(leaking.growth, Object.fromEntries(names.map((name) => [name, 4])));
    const tidy = await cycle(t, everyKind(true));
    assert.deepEqual([tidy.run.code, tidy.growth], [0, {}]);
  },

  async "each kind is traced to the call that leaks, and not to the busiest one"(t) {
    const { faults } = await cycle(
      t,
      `import { canvas, draw, open } from "/draw.js";
      const gl = draw(0, open(canvas, { kind: "webgl" })), arrays = gl.getExtension("OES_vertex_array_object");
      const kept = []; let tiles = []; Error.prepareStackTrace = () => console.error("the page's formatter ran");
      function loadTiles() { tiles.forEach((tile) => gl.deleteTexture(tile)); tiles = Array.from({ length: 20 }, () => gl.createTexture()); }
      function addIcon() { kept.push(gl.createTexture()); }
      function addMesh() { kept.push(arrays.createVertexArrayOES()); }
      window.cycle = function mount() { loadTiles(); addIcon(); addMesh(); };`,
    );
    const [arrays, all] = faults;
    assert.equal(faults.length, 2);
    assert.match(all.message, /4 cycles leaked 4 GL textures, 4 GL vertex arrays$/);
    assert.match(all.source, /^\/app\.js:5:\d+$/);
    assert.match(all.stack.join(), /^addIcon \(\/?app\.js:5[:\d]*\),\S+ \(\/?app\.js:7[:\d]*\)$/);
    assert.match(`${arrays.message} ${arrays.stack[0]}`, /^4 cycles leaked 4 GL vertex arrays addMesh /);
  },

  async "a worker's leak is traced too, without the probe's own objects"(t) {
    t.write({
      "worker.js": `import { draw, open } from "/draw.js"; 
        onmessage = ({ data }) => (self.kept = draw(0, open(data)));`,
    });
    const { growth, faults } = await cycle(
      t,
      `import { draw } from "/draw.js"; draw(); const kept = [];
      window.cycle = () => {
        const far = document.createElement("canvas").transferControlToOffscreen();
        kept.push(new Worker("worker.js", { type: "module" }));
        kept.at(-1).postMessage(far, [far]);
      };`,
    );
    assert.deepEqual([growth.context, growth.framebuffer, growth.renderbuffer], [4, undefined, undefined]);
    assert.equal(faults.length, 1, "a context takes its objects with it");
    assert.match(faults[0].stack.join(), /^open .*draw\.js.*worker\.js:2/);
  },

  async "WebGPU objects leak until they are destroyed or let go"(t) {
    const { run, growth } = await cycle(
      t,
      `import { draw } from "/draw.js"; draw(); const kept = [];
      const request = async () => (await navigator.gpu.requestAdapter()).requestDevice();
      const first = request(), buffer = { size: 16, usage: GPUBufferUsage.UNIFORM };
      window.cycle = async () => {
        const [device, other] = [await first, await request()];
        const texture = device.createTexture({ size: [1, 1], format: "r8unorm", usage: GPUTextureUsage.COPY_DST });
        kept.push(device.createBuffer(buffer), device.createSampler(), texture, other, other.createBuffer(buffer));
        device.createSampler(); texture.destroy(); other.destroy();
      };`,
      { webgpu: true },
    );
    run.exits(1, /4 WebGPU buffers, 4 other WebGPU objects \(\/app\.js:7:\d+\)/);
    assert.deepEqual(growth, { webgpuBuffer: 4, webgpuObject: 4 });
  },

  async "three.js: a material that is not disposed of leaks its program"(t) {
    for (const name of ["three.module.js", "three.core.js"])
      cpSync(join(repository, "tests/node_modules/three/build", name), t.path(name));
    const app = (ending) => `import * as THREE from "./three.module.js";
      const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") });
      const [camera, geometry] = [new THREE.Camera(), new THREE.CircleGeometry(0.5)]; let version = 0;
      window.cycle = function restyle() {
        const material = new THREE.ShaderMaterial({ defines: { VERSION: version++ } });
        renderer.render(new THREE.Mesh(geometry, material), camera); ${ending}
      }; cycle();`;
    const { growth, faults } = await cycle(t, app(""));
    assert.equal(growth.program, 4);
    assert.match(faults.at(-1).stack.join(), /^WebGLProgram .*three\.module\.js.* \(\/?app\.js:6/);
    (await cycle(t, app("material.dispose();"))).run.passes();
  },
};
