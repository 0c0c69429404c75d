// The proxy variables, with a proxy of the test's own that answers everything itself.
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

const VARIABLES = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"].flatMap((name) => [name, name.toUpperCase()]);
const only = (env) => ({ env: { ...Object.fromEntries(VARIABLES.map((name) => [name, ""])), ...env } });
const fetching = (urls) =>
  `draw(); await Promise.allSettled(${JSON.stringify(urls)}.map((url) => fetch(url).then((r) => r.text())))`;

async function startProxy(t) {
  const proxy = await t.serve((_request, response) => response.end("tile"));
  proxy.server.on("connect", (request, socket) => {
    proxy.requests.push(request);
    socket.on("error", () => {}).end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  return Object.assign(proxy, { seen: () => [...new Set(proxy.requests.splice(0).map(({ url }) => url))].sort() });
}

export default {
  async "allowed hosts go through the proxy, and neither loopback nor any other host does"(t) {
    const [proxy, local] = [await startProxy(t), await t.serve((_request, response) => response.end())];
    const others = ["xtiles.test", "iles.test", "a.tiles.test", "tiles.test.other.test", "cdn.test"];
    const urls = ["tiles.test", "a.cdn.test", `localhost:${local.port}`, ...others].map((host) => `http://${host}/`);
    const script = `new WebSocket("ws://socket.test/"); ${fetching([...urls, "https://tiles.test/"])}`;
    t.write({ "index.html": pageWith(script) });
    t.corpus({}, { allowHosts: ["tiles.test", "*.cdn.test"] });
    for (const browser of ["chromium-headless-shell", "chromium"]) {
      const run = await t.run(
        ["run", "--quick", "--browser", browser],
        only({ http_proxy: proxy.url, HTTPS_PROXY: `127.0.0.1:${proxy.port}` }),
      );
      for (const host of [...others, "socket.test"])
        assert.ok(run.file("report.json").includes(`blocked a request to ${host}`), host);
      assert.deepEqual(proxy.seen(), ["http://a.cdn.test/", "http://tiles.test/", "tiles.test:443"]);
      assert.ok(local.requests.splice(0).length);
    }
  },

  async "record goes through the proxy, and its replay does not"(t) {
    const proxy = await startProxy(t);
    const options = only({ ALL_PROXY: proxy.url });
    await t.measure(fetching(["http://tiles.test/1"]), { replay: "a.har" }, options);
    (await t.run(["record"], options)).passes(/1 response/);
    assert.deepEqual(proxy.seen(), ["http://tiles.test/1"]);
    (await t.run(["run", "--quick"], options)).passes();
    assert.deepEqual(proxy.seen(), []);
  },

  async "a proxy that the browser cannot use is named, without its password"(t) {
    t.write({ "index.html": "" });
    const run = (https_proxy) => t.run(["run", "index.html", "--allow-host", "tiles.test"], only({ https_proxy }));
    (await run("http://ada:hunter22@127.0.0.1:1")).exits(3, /https_proxy has a user name/).hides("hunter22");
    (await run("ftp://127.0.0.1:1")).exits(3, /https_proxy is not the URL of a proxy/);
  },
};
