// Pages reach only what they may, and credentials reach no file.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a corpus names environment variables this way
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { repositoryIn } from "../../support/git.mjs";
import { pageWith } from "../../support/trial.mjs";

const OUTSIDER = "127.0.0.2";
const answer = (_request, response) => response.end();

const attempts = {
  fetch: (url) => `fetch("${url}").catch(() => {})`,
  image: (url) => `new Image().src = "${url}"`,
  beacon: (url) => `navigator.sendBeacon("${url}")`,
  frame: (url) => `document.body.append(Object.assign(document.createElement("iframe"), { src: "${url}" }))`,
  popup: (url) => `window.open("${url}")`,
  events: (url) => `new EventSource("${url}")`,
  websocket: (url) => `new WebSocket("${url.replace("http", "ws")}")`,
  worker: (url) => `spawn('fetch("${url}").catch(() => {})')`,
  "worker-websocket": (url) => `spawn('new WebSocket("${url.replace("http", "ws")}")')`,
  "shared-worker": (url) => `new SharedWorker("outside.js?${url}")`,
  "service-worker": (url) => `await navigator.serviceWorker.register("outside.js?${url}")`,
};

export default {
  async "every kind of request to another host is blocked and named"(t) {
    const outsider = await t.serve(answer, OUTSIDER);
    const bouncer = await t.serve((_request, response) => response.writeHead(302, { location: outsider.url }).end());
    const scripts = { redirect: attempts.fetch(bouncer.url) };
    for (const [name, attempt] of Object.entries(attempts)) scripts[name] = attempt(outsider.url);
    t.write({ "outside.js": "fetch(location.search.slice(1)).catch(() => {})" });
    for (const [name, script] of Object.entries(scripts))
      t.write({ [`${name}.html`]: pageWith(`draw(); ${script}; await sleep(1000)`) });
    t.corpus(Object.keys(scripts).map((id) => ({ id, page: `${id}.html` })));
    const { report } = (await t.run(["run"])).exits(1);
    for (const { id, samples } of report.scenarios)
      assert.match(samples[0].errors.network[0]?.message ?? id, /^blocked a request to 127.0.0.2/);
    assert.equal(outsider.connections, 0);
  },

  async "WebRTC is blocked and named"(t) {
    const socket = createSocket("udp4").bind(0, OUTSIDER);
    let packets = 0;
    await once(
      socket.on("message", () => packets++),
      "listening",
    );
    const run =
      await t.measure(`draw(); const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:${OUTSIDER}:${socket.address().port}" }] });
      peer.createDataChannel(""); await peer.setLocalDescription(); await sleep(500)`);
    socket.close();
    run.failsWith(/blocked a request to 127.0.0.2/);
    assert.equal(packets, 0);
  },

  async "loopback, an allowed host and a target's own host are reached"(t) {
    const page =
      '<canvas></canvas><script>document.querySelector("canvas").getContext("2d").fillRect(0, 0, 9, 9)</script>';
    const outsider = await t.serve(
      (_request, response) => response.setHeader("content-type", "text/html").end(page),
      OUTSIDER,
    );
    const local = await t.serve(answer);
    const six = await t.serve(answer, "::1").catch(() => local);
    const urls = [outsider.url, six.url, `http://localhost:${local.port}`];
    (
      await t.measure(`draw(); for (const url of ${JSON.stringify(urls)}) fetch(url)`, {
        corpus: { allowHosts: [OUTSIDER] },
      })
    ).passes();
    assert.ok([outsider, six, local].every(({ requests }) => requests.length));
    (await t.run(["run", outsider.url, "--samples", "1"])).passes();
  },

  async "proxy variables open no way to a host that is not allowed"(t) {
    const proxy = await t.serve(answer);
    const env = Object.fromEntries(
      ["http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "ALL_PROXY"].map((name) => [name, proxy.url]),
    );
    (await t.measure("draw()", {}, { env })).passes();
    (await t.measure(`draw(); fetch("http://${OUTSIDER}:${proxy.port}").catch(() => {})`, {}, { env })).failsWith(
      /blocked/,
    );
    assert.equal(proxy.connections, 0);
  },

  async "credentials are redacted when they are captured"(t) {
    const script = `draw(); fetch("tile.pbf?access_token=pk.eyJzZWNyZXQxMjM0NTY3ODkw&z=3"); fetch("draw.js?key=hush4242");
      console.error("sent Authorization: Bearer abc123def456ghi"); console.error("https://ada:hunter22@example.test/");
      console.error("Unexpected token '<'", "cursor: pointer"); window.page = { nextCursor: "b2Zmc2V0OjEwMA", rows: 3 }`;
    const run = (await t.measure(script, { steps: [{ expect: "page" }] })).exits(
      1,
      /access_token=\[redacted\]&z=3/,
      /Unexpected token '<' cursor: pointer/,
    );
    run.hides("eyJzZWNyZXQ", "hush4242", "abc123def456ghi", "hunter22", "b2Zmc2V0OjEwMA");
    assert.ok(run.report.artifactSafety.passed);
  },

  async "a value from the environment is used, and not stored"(t) {
    const script =
      'draw(); const word = new URLSearchParams(location.search).get("w"); console.error(word, location.href, btoa(word))';
    const scenario = { page: "index.html?w=${env:WORD}", steps: [{ expect: "location.search", equals: "other" }] };
    for (const WORD of ["open sesame", "swordfish"]) {
      const run = (await t.measure(script, scenario, { env: { WORD } })).exits(1, /console.error: \$\{env:WORD\} /);
      run.hides(WORD, encodeURI(WORD), btoa(WORD));
    }
    (await t.measure(script, scenario)).exits(2, /\$\.scenarios\[0\]\.page: the environment variable WORD is not set/);
  },

  async "ordinary words in variables, cookies and parameters fail no run"(t) {
    const scenario = {
      id: "small",
      page: "index.html?key=rivers&session=morning&set=${env:SET}&cache=${env:CACHE}&v=${env:COMMIT}",
      cookies: [{ name: "session", value: "demo" }],
      steps: [
        { evaluate: "document.cookie = 'theme=dark'; window.login = ['${env:PASSWORD}', 'input[type=password]']" },
      ],
    };
    const env = { SET: "small", CACHE: "cold", PASSWORD: "password", COMMIT: repositoryIn(t).commit("one") };
    const { report } = (await t.measure("draw()", scenario, { env })).passes();
    assert.deepEqual([report.scenarios[0].id, report.gitCommit], ["small", env.COMMIT]);
  },

  async "a secret is hidden when it is long, padded or inside other base64"(t) {
    const LONG = `${"sesame-".repeat(20)}end`;
    const script =
      'draw(); window.log = (word) => console.error({ word }, word, ...["", "a:", "ab:", "abc:"].map((user) => btoa(user + word)))';
    const run = await t.measure(
      script,
      { steps: [{ evaluate: "log(`${env:LONG}`.trim())" }] },
      { env: { LONG: `${LONG}\n` } },
    );
    run.exits(1).hides("sesame-", ...["", "a:", "abc:"].map((user) => btoa(user + LONG).slice(12, 40)));
  },

  async "a credential written into the corpus fails the run, and reaches no file"(t) {
    const run = await t.measure("draw()", { page: "index.html?api_key=sesame1234" });
    run.failsWith(/corpus.json \$\.scenarios\[0\]\.page/).hides("sesame1234");
    assert.equal(run.report.artifactSafety.passed, false);
  },

  async "the final scan covers what no capture has seen"(t) {
    const run = await t.measure(
      "draw()",
      {},
      { env: { FRAMEGATE_RUNNER_IMAGE: "https://ci:t0psecret@images.example.test/base" } },
    );
    run.failsWith(/report.json \$\.environment\.runnerImage/).hides("t0psecret");
  },

  async "a credential in a target on the command line is only redacted"(t) {
    t.write({ "index.html": pageWith("draw()") });
    (await t.run(["run", "index.html?token=sesame1234", "--samples", "1"])).passes().hides("sesame1234");
  },
};
