// The fixture server, seen from a page and from outside; and a server of the user's own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { eventually, pageWith } from "../../support/trial.mjs";

const GET = `draw(); window.get = async (url, init) => { const response = await fetch(url, init);
  return [response.status, init?.show ? response.headers.get(init.show) : await response.text()]; }`;
const gives = (call, ...equals) => ({ expect: `get(${call})`, equals });

/** Runs `body` with a port on which framegate is serving `site`, and the driver's process. */
async function whileServing(t, body) {
  const gate = await t.serve((_request, response) => {
    gate.release = () => response.end();
  });
  const port = await t.freePort();
  t.write({ "site/index.html": pageWith(`draw(); fetch("${gate.url}")`), "site/draw.js": t.read("draw.js") });
  t.corpus({ timeoutMs: 120_000, exact: false }, { root: "site", server: { port } });
  const running = t.start(["run"]);
  await eventually(() => gate.release, "the page to load");
  await body(port, running.child);
  gate.release();
  (await running.ended).passes();
}

async function rawStatus(port, path, host = "127.0.0.1") {
  const socket = connect(port, "127.0.0.1");
  socket.write(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
  const [head] = await once(socket, "data");
  socket.destroy();
  return Number(String(head).split(" ")[1]);
}

export default {
  async "ranges, gzipped tiles, types and odd names"(t) {
    t.write({
      "a.pmtiles": "0123456789",
      "z.pbf": gzipSync("tile"),
      "raw.pbf": "raw",
      "a b+é&;%.txt": "odd",
      "m.wasm": "",
      "m.mjs": "",
      "sub/index.html": "in",
      "heights.zarr/.zarray": "{}",
    });
    const range = (value, show) =>
      `"a.pmtiles", ${JSON.stringify({ headers: { range: value }, cache: "no-store", show })}`;
    const steps = [
      gives(range("bytes=2-4"), 206, "234"),
      gives(range("bytes=-3", "content-range"), 206, "bytes 7-9/10"),
      gives(range("bytes=8-99"), 206, "89"),
      gives(range("bytes=10-", "content-range"), 416, "bytes */10"),
      gives('"a.pmtiles", { method: "HEAD", show: "content-length" }', 200, "10"),
      gives('"a.pmtiles", { headers: { range: "bytes=1-5" } }', 206, "12345"),
      gives('"a.pmtiles", { headers: { range: "bytes=0-7" } }', 206, "01234567"),
      gives('"a.pmtiles", { headers: { range: "bytes=3-9" } }', 206, "3456789"),
      gives('"z.pbf"', 200, "tile"),
      gives('"raw.pbf?v=1&x"', 200, "raw"),
      gives('"a b+é&;%25.txt"', 200, "odd"),
      gives('"m.wasm", { show: "content-type" }', 200, "application/wasm"),
      gives('"m.mjs", { show: "content-type" }', 200, "text/javascript; charset=utf-8"),
      gives('"sub"', 200, "in"),
      gives('"heights.zarr/.zarray"', 200, "{}"),
    ];
    const { resources } = (await t.measure(GET, { steps, allowErrors: ["HTTP 416"] })).passes().scenario;
    assert.match(resources.find(({ url }) => url === "/a.pmtiles#bytes=2-4").sha256, /^114bd151f8fb0c58/);
  },

  async "mounts, a base path, a fallback for navigations only, and isolation"(t) {
    t.write({ "dist/index.html": pageWith(GET), "tiles/1.txt": "one", "lib/draw.js": t.read("draw.js") });
    const port = await t.freePort();
    const steps = [
      gives('"/data/1.txt"', 200, "one"),
      gives('"/app/absent.json"', 404, ""),
      { expect: "[location.href, crossOriginIsolated]", equals: [`http://localhost:${port}/app/city/3`, true] },
    ];
    const server = { port, host: "localhost", basePath: "/app/", fallback: "index.html", crossOriginIsolated: true };
    t.corpus(
      { page: "city/3", steps, allowErrors: ["absent.json"] },
      { root: "dist", mounts: { "/data": "tiles", "/": "lib" }, server },
    );
    (await t.run(["run"])).passes();
  },

  async "nothing outside the root, no dotfile, no other name and no other address"(t) {
    t.write({ "outside.txt": "x", "site/.env": "x", "site/.git/config": "x", "site/.store/pkg.js": "x" });
    for (const [target, name] of [
      ["../outside.txt", "out"],
      [".env", "env"],
      [".store/pkg.js", "pkg.js"],
    ])
      symlinkSync(target, t.path(`site/${name}`));
    await whileServing(t, async (port) => {
      for (const path of [
        "/../outside.txt",
        "/%2e%2e/outside.txt",
        "/..%2foutside.txt",
        "/.env",
        "/.git/config",
        "/out",
        "/env",
      ])
        assert.equal(await rawStatus(port, path), 404, path);
      assert.equal(await rawStatus(port, "/draw.js%00.png"), 400);
      assert.equal(await rawStatus(port, "/pkg.js"), 200);
      assert.equal(await rawStatus(port, "/draw.js", "rebound.example.test"), 403);
      for (const origin of ["null", "https://site.example.test"]) {
        const { headers } = await fetch(`http://127.0.0.1:${port}/draw.js`, { headers: { origin } });
        assert.equal(headers.get("access-control-allow-origin"), null);
      }
      await assert.rejects(once(connect(port, "127.0.0.2"), "connect"), /ECONNREFUSED/);
    });
  },

  async "a file of gigabytes is served in constant memory"(t) {
    const size = 5 * 2 ** 30;
    t.write({ "site/planet.pmtiles": "" });
    truncateSync(t.path("site/planet.pmtiles"), size);
    await whileServing(t, async (port, { pid }) => {
      const peakKb = () => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
      const before = peakKb();
      const response = await fetch(`http://127.0.0.1:${port}/planet.pmtiles`, {
        headers: { range: `bytes=${size - 2 ** 28}-` },
      });
      let received = 0;
      for await (const chunk of response.body) received += chunk.length;
      assert.equal(received, 2 ** 28);
      assert.ok(peakKb() - before < 20_000);
    });
  },

  async "a server that redirects has answered, on either loopback address and whatever proxy is set"(t) {
    const elsewhere = await t.serve((_request, response) => response.end());
    for (const host of ["127.0.0.1", "::1"]) {
      const { port } = await t.serve((_, response) => response.writeHead(302, { location: elsewhere.url }).end(), host);
      t.corpus({}, { server: { command: "true", url: `http://localhost:${port}` } });
      (await t.run(["run"], { env: { http_proxy: elsewhere.url } })).exits(3, /answers at .* already/);
    }
    assert.equal(elsewhere.connections, 0);
  },

  async "the user's own server is started, awaited and ended"(t) {
    const port = await t.freePort();
    t.write({ "index.html": pageWith("draw()") });
    const server = { command: `sleep 0.3; node own-server.mjs ${port} & wait`, url: `http://localhost:${port}` };
    t.corpus({}, { server });
    assert.equal((await t.run(["run"])).passes().scenario.resources[0].sha256, undefined);

    t.corpus({}, { server: { ...server, command: "echo no such script >&2; exit 7" } });
    (await t.run(["run"])).exits(1, /exited with status 7/, /no such script/);
    t.corpus({}, { server: { ...server, command: "sleep 60", timeoutMs: 300 } });
    (await t.run(["run"])).exits(1, /did not answer/);
    t.corpus({}, { server: { ...server, url: (await t.serve((_request, response) => response.end())).url } });
    (await t.run(["run"])).exits(3, /answers at .* already/);
  },
};
