// Record and replay, routes and feeds.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a corpus names environment variables this way
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { pageWith } from "../../support/trial.mjs";

const ARCHIVE = "0123456789abcdefghij";
const TEXT = "draw(); window.text = async (url, init) => (await fetch(url, init)).text();";
const gives = (expect, equals) => ({ expect, equals });

/** A tile service and an API on another host. It wants a preflight for JSON, and repeats the key in its style. */
function serveRemote(t) {
  let polls = 0;
  return t.serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://host");
    const range = /(\d+)-(\d+)/.exec(request.headers.range ?? "");
    response
      .setHeader("access-control-allow-headers", "content-type, authorization")
      .setHeader("set-cookie", "sid=c00kie-from-server");
    if (request.method === "POST") request.pipe(response);
    else if (pathname === "/style.json")
      response.end(JSON.stringify({ tiles: `/tile?z=3&key=${searchParams.get("key")}` }));
    else if (pathname === "/tile")
      response.setHeader("content-encoding", "gzip").end(gzipSync(Buffer.from([255, Number(searchParams.get("z"))])));
    else if (pathname === "/moved") response.writeHead(302, { location: "/poll" }).end();
    else if (pathname === "/poll") response.end(`poll ${(polls++ % 2) + 1}`);
    else if (range)
      response
        .writeHead(206, { "content-range": `bytes ${range[0]}/20` })
        .end(ARCHIVE.slice(range[1], Number(range[2]) + 1));
    else response.end();
  }, "127.0.0.2");
}

const harOf = (...entries) => ({
  log: {
    version: "1.2",
    creator: { name: "WebInspector" },
    entries: entries.map(([url, content, response]) => ({
      _priority: "High",
      request: { method: "GET", url, headers: [] },
      response: {
        status: 200,
        headers: [{ name: "access-control-allow-origin", value: "https://app.test" }],
        content,
        ...response,
      },
    })),
  },
});

export default {
  async "what is recorded is replayed with no network, and holds no credential"(t) {
    const remote = await serveRemote(t);
    const script = `${TEXT} const base = "${remote.url}", key = new URLSearchParams(location.search).get("key");
      window.get = (path, init) => text(base + path, init);
      const { tiles } = JSON.parse(await get("/style.json?key=" + key + "&t=" + Math.random()));
      window.tile = await new Promise((resolve) => { spawn("postMessage([...await (await fetch('" + base + tiles + "')).bytes()])").onmessage = ({ data }) => resolve(data); });
      window.post = (body) => get("/query", { method: "POST", body, headers: { "content-type": "application/json", authorization: "Bearer bear3r-v4lue" } })`;
    const scenario = (...more) => ({
      page: "index.html?key=${env:KEY}",
      ready: "window.post",
      replay: { har: "map.har", ignoreParams: ["t"] },
      steps: [
        gives("tile", [255, 3]),
        gives('Promise.all([post(`{"q":1}`), post(`{"q":2}`)])', ['{"q":1}', '{"q":2}']),
        gives('[await get("/moved"), await get("/poll")]', ["poll 1", "poll 2"]),
        gives('get("/a.pmtiles", { headers: { range: "bytes=4-15" } })', "456789abcdef"),
        ...more,
      ],
    });
    t.write({ "index.html": pageWith(script) });
    t.corpus(scenario());
    (await t.run(["run"], { env: { KEY: "x" } })).exits(2, /no recording map.har: make it with `framegate record`/);
    (await t.run(["record"], { env: { KEY: "first-k3y" } })).passes(/wrote map.har: 8 responses/);
    assert.doesNotMatch(t.read("map.har"), /first-k3y|bear3r|c00kie/);

    const connections = remote.connections;
    const replay = (...more) => t.measure(script, scenario(...more), { env: { KEY: "other-k3y" } });
    (await replay(gives('get("/a.pmtiles", { headers: { range: "bytes=5-8" }, cache: "no-store" })', "5678"))).passes();
    (await replay({ evaluate: 'get("/tile?z=4").catch(() => {})' })).failsWith(
      /map.har has no response for GET http:\/\/127.0.0.2:\d+\/tile\?z=4/,
    );
    (await replay({ evaluate: 'post(`{"q":3}`).catch(() => {})' })).failsWith(/no response for POST .* with this body/);
    (await replay({ evaluate: 'get("/a.pmtiles", { headers: { range: "bytes=0-2" } }).catch(() => {})' })).failsWith(
      /no response .* \(bytes=0-2\)/,
    );
    assert.equal(remote.connections, connections);
  },

  async "a form is replayed whatever its boundary, and its credentials are not kept"(t) {
    const remote = await t.serve(
      (_request, response) => response.end("access_token=t0ken-from-server&ok=1"),
      "127.0.0.2",
    );
    const script = `draw(); const form = new FormData(), key = crypto.randomUUID().replaceAll("-", "k3y");
      form.set("password", "hunter" + 2); form.set("city", "3"); form.set("note", key);
      window.status = (await fetch("${remote.url}/login?" + new URLSearchParams({ key }), { method: "POST", body: form })).status`;
    t.write({ "index.html": pageWith(script) });
    t.corpus({ replay: "form.har", ready: "status == 200" });
    (await t.run(["record"])).passes();
    assert.doesNotMatch(t.read("form.har"), /hunter2|k3y|t0ken/);
    (await t.run(["run"])).passes();
  },

  async "same-origin API calls are recorded from a deployment, and the build itself is not"(t) {
    const script = `${TEXT} window.loaded = [await text("api/cities?page=1"), await text("local.txt")]`;
    const deployment = await t.serve(({ url }, response) => {
      response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
      response.end(
        { "/index.html": pageWith(script), "/draw.js": t.read("draw.js"), "/local.txt": "deployed" }[url] ?? "cities",
      );
    });
    t.write({ "local.txt": "local", "index.html": pageWith(script) });
    t.corpus({ replay: "api.har", ready: "window.loaded" });
    (await t.run(["record", "--from", deployment.url])).passes(/1 response\n/);
    (
      await t.measure(script, {
        replay: "api.har",
        ready: "window.loaded",
        steps: [gives("loaded", ["cities", "local"])],
      })
    ).passes();
  },

  async "another tool's archive is replayed, and never overwritten"(t) {
    t.write({
      "body.dat": "attached",
      "devtools.har": `\ufeff${JSON.stringify(
        harOf(
          ["https://app.test/", { mimeType: "text/html", text: "the page as it was" }],
          ["https://app.test/draw.js", { text: "stale" }],
          ["https://app.test/api/me", { text: "me" }],
          ["https://tiles.test/1.pbf?b=2&access_token=abc&a=1", { size: 0 }, { status: 304 }],
          ["https://tiles.test/1.pbf?b=2&access_token=abc&a=1", { text: btoa(ARCHIVE), encoding: "base64" }],
          ["https://tiles.test/playwright", { size: 8, _file: "body.dat" }],
          ["https://tiles.test/private", { text: "x" }, { headers: [] }],
        ),
      )}`,
    });
    const steps = [
      gives('text("/api/me")', "me"),
      gives(
        'text("https://tiles.test/1.pbf?a=1&b=2&access_token" + "=xyz", { headers: { range: "bytes=-3" } })',
        "hij",
      ),
      gives('text("https://tiles.test/playwright")', "attached"),
    ];
    (await t.measure(TEXT, { replay: "devtools.har", steps })).passes();
    (
      await t.measure(`${TEXT} text("https://tiles.test/private").catch(() => {})`, { replay: "devtools.har" })
    ).failsWith(/CORS error/);
    (await t.run(["record"])).exits(2, /not recorded by framegate, and is left alone/);
    t.write({ "devtools.har": { log: { entries: [{ request: { method: "GET" } }] } } });
    (await t.run(["run"])).exits(2, /devtools.har: .*entries.*the key "request.url" is missing/);
  },

  async "a remote prefix is served from a folder, and analytics get nothing"(t) {
    t.write({ "tiles/3/a b.pbf": gzipSync("tile"), "tiles/all.pmtiles": ARCHIVE });
    const routes = [
      { url: "https://tiles.test/v1/", folder: "tiles" },
      { url: "https://*.analytics.test/", empty: true },
    ];
    const steps = [
      gives('text("https://tiles.test/v1/3/a b.pbf?v=1", { headers: { "x-client": "1" } })', "tile"),
      gives('text("https://tiles.test/v1/all.pmtiles", { headers: { range: "bytes=1-2" } })', "12"),
      gives('text("https://eu.analytics.test/hit", { method: "POST", body: "x", credentials: "include" })', ""),
    ];
    (await t.measure(TEXT, { routes, steps })).passes();
    (await t.measure(`${TEXT} text("https://tiles.test/v1/9.pbf")`, { routes })).failsWith(
      /HTTP 404 for https:\/\/tiles.test\/v1\/9.pbf/,
    );
  },

  async "a route's URL is written as the page writes it"(t) {
    const folder = "https://cdn.test/map@^8|9/{Straße 1}/";
    t.write({ "library/a.txt": "found" });
    const routes = [
      { url: folder, folder: "library" },
      { url: "?tags=a|b ü", empty: true },
    ];
    const steps = [gives(`text("${folder}a.txt")`, "found"), gives('text("https://cdn.test/?tags=a|b ü")', "")];
    (await t.measure(TEXT, { routes, steps })).passes();
  },

  async "a folder route is readable with credentials, after a no-cors request, and from a sandboxed frame"(t) {
    const url = "https://tiles.test/a.bin";
    t.write({
      "tiles/a.bin": ARCHIVE,
      "tiles/b.bin": "b",
      "frame.html": `<script>fetch("${url}").then((response) => response.text()).then((text) => parent.postMessage(text, "*"))</script>`,
    });
    const script = `${TEXT} onmessage = ({ data }) => { window.framed = data; };
      window.part = async (range) => { const { headers } = await fetch("https://tiles.test/b.bin", { credentials: "include", headers: { range, "x-client": "1" } });
        return [headers.get("content-range"), /".+"$/.test(headers.get("etag"))]; }`;
    const steps = [
      gives('part("bytes=0-0")', ["bytes 0-0/1", true]),
      gives(`fetch("${url}?v", { mode: "no-cors" }).then(() => text("${url}?v"))`, ARCHIVE),
      gives("framed", ARCHIVE),
    ];
    const body = '<canvas></canvas><iframe sandbox="allow-scripts" src="frame.html"></iframe>';
    const routes = [{ url: "https://tiles.test/", folder: "tiles" }];
    (await t.measure(script, { body, routes, steps, ready: "window.framed" })).passes();
  },

  async "a feed and a route forgive only their own requests"(t) {
    const other = await t.serve((_request, response) => response.writeHead(503).end());
    const script = `draw(); new EventSource("/live?since=1"); fetch("/api/parcels?page=1");
      for (const url of ["/assets/live-layer.js", "/live/1.pbf", "${other.url}/live", "/api/parcels-layer.js", "/go?https://ads.test/"]) fetch(url);
      fetch("/live", { method: "POST" })`;
    const run = await t.measure(script, {
      feeds: [{ path: "/live", connections: [{ refuse: true }] }],
      routes: [
        { url: "/api/parcels", status: 503 },
        { url: "https://ads.test/", empty: true },
      ],
    });
    run.failsWith(
      /404 .*live-layer/,
      /404 .*1.pbf/,
      /503 for http.*\/live/,
      /404 .*parcels-layer/,
      /404 for \/go/,
      /405 for \/live/,
    );
  },

  async "requests are delayed, failed and dropped on demand"(t) {
    const script = `draw(); window.attempt = (url) => fetch(url, { cache: "no-store" }).then(({ status }) => status, () => "dropped");
      window.timed = async (url) => { const start = performance.now(); await attempt(url); return performance.now() - start; }`;
    const routes = [
      { url: "?slow", delayMs: 300 },
      { url: "?flaky", drop: true, times: 1 },
      { url: "?flaky", status: 503, times: 2 },
    ];
    const flaky = 'await attempt("draw.js?flaky")';
    const steps = [
      { expect: 'await timed("draw.js?slow") >= 299' },
      gives(`[${Array(4).fill(flaky)}]`, ["dropped", 503, 503, 200]),
    ];
    const { errors } = (await t.measure(script, { routes, steps, measurementRuns: 2 })).passes().sample;
    assert.deepEqual(
      errors.allowed.map(({ count }) => count),
      [1, 2],
    );
    (await t.measure(script, { routes })).failsWith(/no request matched the route "\?slow"/);
  },

  async "a feed plays over server-sent events and websockets, from its start in each sample"(t) {
    const messages = ["one\ntwo", { data: { n: 2 }, id: "7", afterMs: 30 }, { data: "x".repeat(70_000) }];
    t.write({ "feed.json": { connections: [{ refuse: true }, { messages, close: true }, { messages: ["again"] }] } });
    const script = `draw(); window.listen = (source, count) => new Promise((resolve) => { const got = [];
        source.onmessage = ({ data, lastEventId }) => { got.push(data.slice(0, 7) + lastEventId); if (got.length === count) source.close(); if (got.length === count && !source.send) resolve(got); };
        source.onerror = () => resolve("failed"); source.onclose = ({ wasClean }) => resolve([got, wasClean]); })`;
    const socket = (count) => `listen(new WebSocket("/socket", ["v1", "v2"]), ${count})`;
    const steps = [
      gives('listen(new EventSource("/events"))', "failed"),
      gives('listen(new EventSource("/events"), 3)', ["one\ntwo", '{"n":2}7', "xxxxxxx7"]),
      gives(socket(9), "failed"),
      gives(socket(9), [["one\ntwo", '{"n":2}', "xxxxxxx"], true]),
      gives(socket(1), [["again"], true]),
      { evaluate: 'new EventSource("/events")' },
    ];
    const feeds = ["/events", "/socket"].map((path) => ({ path, file: "feed.json" }));
    (await t.measure(script, { feeds, steps, measurementRuns: 2 })).passes();
  },
};
