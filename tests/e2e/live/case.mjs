// `live`, against servers on loopback.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { repository } from "../../support/trial.mjs";
import { authorityIn, documents, feature, services } from "./services.mjs";

const FILE = "live-benchmark-evidence.json";
const KEY = "k3y/with+odd=signs";
const ITEMS = "/ogc/collections/lakes/items";
const ogc = (url, more) => ({ kind: "ogc-api-features", url: `${url}/ogc`, ...more });
const stac = (url, more) => ({ kind: "stac", url: `${url}/stac`, ...more });
const plain = (url, more) => ({ kind: "url", url, expect: { json: { links: "array" } }, ...more });
const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();

const itemOf = (properties) => ({ ...feature, stac_version: "1.1.0", assets: {}, properties });

/** Answers a query as the specifications allow: oldest first, unless it is sorted. */
const queryOver = (features, key) => (request, response) => {
  const query = new URL(request.url, "http://127.0.0.1").searchParams;
  const [from, to] = query.get("datetime")?.split("/").map(Date.parse) ?? [0, Infinity];
  const found = features.filter(
    ({ properties }) => from <= Date.parse(properties[key]) && Date.parse(properties[key]) <= to,
  );
  if (query.get("sortby") === "-properties.datetime") found.reverse();
  response.end(JSON.stringify({ type: "FeatureCollection", timeStamp: new Date(), features: found.slice(0, 1) }));
};

async function live(t, targets, env = {}, ...args) {
  t.write({
    "targets.json": {
      schemaVersion: 1,
      targets: targets.map((target, index) => ({ id: `t${index}`, provider: "test", ...target })),
    },
  });
  const run = await t.run(["live", "targets.json", ...args], {
    env: { FRAMEGATE_LIVE_ENABLED: "true", KEY, GITHUB_STEP_SUMMARY: "summary.md", ...env },
  });
  if (run.code > 1) return run;
  for (const text of [run.text, t.read(FILE), t.read("summary.md")]) assert.doesNotMatch(text, /k3y|hunter2|opaque/);
  return Object.assign(run, { evidence: t.readValid(FILE, "live-evidence") });
}

/** Each case is a target, and what its reason must match. */
async function assertAllFail(t, cases) {
  const { evidence } = (
    await live(
      t,
      cases.map(([target]) => target),
    )
  ).exits(1);
  for (const [index, { status, reason, sampleEvidence }] of evidence.targets.entries()) {
    assert.deepEqual([status, sampleEvidence.status], ["failed", "failed"]);
    assert.match(reason, cases[index][1]);
  }
  assert.doesNotMatch(t.read("summary.md"), /✅/);
  return evidence;
}

/** Serves each change in a service of its own, and gives the cases. */
const broken = (t, cases, tls = undefined, more = {}) =>
  Promise.all(
    cases.map(async ([path, answer, pattern]) => {
      const { url } = await t.serve(services({ [path]: answer }), undefined, tls);
      return [(path.startsWith("/ogc") ? ogc : stac)(url, more), pattern];
    }),
  );

export default {
  async "good services pass over HTTP and TLS, and everything about them is recorded"(t) {
    const [open, secure] = [
      await t.serve(services()),
      await t.serve(services(), undefined, authorityIn(t)("IP:127.0.0.1")),
    ];
    const caFile = "ca.pem";
    const targets = [
      ogc(open.url),
      stac(open.url, { maxAgeSeconds: 600, collection: "a b" }),
      ogc(secure.url, { caFile }),
      stac(secure.url, { caFile }),
    ];
    const { evidence } = (
      await live(t, [...targets, plain(`${open.url}/ogc?t=opaque#part`)], { http_proxy: "http://127.0.0.1:1" })
    ).passes(/live-evidence: passed/);
    const [features, scenes, , , page] = evidence.targets;
    assert.deepEqual(
      evidence.targets.map(({ status }) => status),
      Array(5).fill("passed"),
    );
    assert.deepEqual(
      features.requests.map(({ url }) => url.replace(open.url, "")),
      ["/ogc", "/ogc/conformance", "/ogc/collections", `${ITEMS}?f=json&limit=1`],
    );
    assert.deepEqual(
      [
        features.version,
        features.etag,
        features.sourceTimestamp,
        features.authMode,
        features.consoleEvidence,
        features.firstQuery.outcome,
      ],
      ["1.0", '"v7"', "2020-02-03T04:05:06.7+01:00", "anonymous", "not-applicable", "succeeded"],
    );
    assert.ok(Date.parse(features.responseDate) && Date.parse(features.lastModified) && features.firstQuery.ms > 0);
    const { freshness, observedAt, lane, artifacts } = features.sampleEvidence;
    assert.ok(Math.abs(Date.parse(observedAt) - freshness.ageMs - Date.parse(features.sourceTimestamp)) < 60_000);
    assert.deepEqual([freshness.status, lane, artifacts.length], ["unknown", "live", 4]);
    assert.deepEqual([scenes.version, scenes.sampleEvidence.freshness.status], ["1.1.0", "fresh"]);
    assert.match(scenes.requests[1].url, /search\?collections=a%20b&limit=1$/);
    assert.equal(page.endpoint, `${open.url}/ogc`);
  },

  async "unless it is enabled, it connects to nothing and is skipped"(t) {
    const server = await t.serve(services());
    for (const enabled of [undefined, "1"]) {
      const { evidence } = (await live(t, [ogc(server.url)], { FRAMEGATE_LIVE_ENABLED: enabled })).passes(/skipped/);
      assert.deepEqual([evidence.status, evidence.targets[0].sampleEvidence.status], ["skipped", "skipped"]);
      assert.match(evidence.reason, /FRAMEGATE_LIVE_ENABLED/);
    }
    (await live(t, [ogc(server.url)], { FRAMEGATE_LIVE_ENABLED: undefined }, "--strict")).exits(1);
    (await t.run(["live", `${repository}/fixtures/live-targets.json`])).passes(/skipped +earth-search/);
    assert.equal(server.connections, 0);
    assert.doesNotMatch(t.read("summary.md"), /✅/);
  },

  async "a target without its key is skipped, and a failure outranks a pass"(t) {
    const { url } = await t.serve(services());
    const skipped = [ogc(url, { apiKey: { env: "UNSET", header: "X-Key" } }), ogc(url, { skip: "retired" })];
    assert.equal((await live(t, skipped)).passes(/UNSET is not set/, /retired/).evidence.status, "skipped");
    assert.equal((await live(t, [...skipped, stac(url)])).passes().evidence.status, "passed");
    assert.equal((await live(t, [stac(url), stac(`${url}/none`)])).exits(1).evidence.status, "failed");
  },

  async "a key goes to its own origin, and follows no redirect or link to another"(t) {
    const other = await t.serve(services());
    const echo = (request, response) =>
      redirect(`${other.url}/login?next=${encodeURIComponent(request.url)}`)(request, response);
    const linking = { links: documents(other.url)["/ogc"].links };
    const own = await t.serve(
      services({ "/moved": redirect("/ogc"), "/away": redirect(`${other.url}/ogc`), "/echo": echo, "/ogc": linking }),
    );
    const [header, parameter] = [
      { env: "KEY", header: "Authorization", prefix: "Bearer " },
      { env: "KEY", parameter: "key" },
    ];
    const { evidence } = (
      await live(t, [
        plain(`${own.url}/moved`, { apiKey: header }),
        plain(`${own.url}/away`, { apiKey: header }),
        plain(`${own.url}/away`, { apiKey: parameter }),
        ogc(own.url, { apiKey: parameter }),
        plain(`${own.url.replace("//", "//me:hunter2@")}/away`),
        plain(`${own.url}/echo`, { apiKey: parameter }),
      ])
    ).exits(1, /t5: .*would give the key to another origin/);
    assert.deepEqual(
      evidence.targets.map(({ status, authMode }) => `${status} ${authMode}`),
      [...Array(5).fill("passed api-key"), "failed api-key"],
    );
    const credential = ({ url, headers }) => headers.authorization ?? new URL(url, own.url).searchParams.get("key");
    assert.deepEqual(own.requests.map(credential), [
      ...Array(3).fill(`Bearer ${KEY}`),
      KEY,
      KEY,
      KEY,
      `Basic ${btoa("me:hunter2")}`,
      KEY,
    ]);
    assert.deepEqual(other.requests.map(credential), Array(5).fill(null));
  },

  async "a key that the service repeats is redacted"(t) {
    const repeat = (request, response) =>
      response.writeHead(429, { etag: request.headers["x-key"], "retry-after": request.headers["x-key"] }).end();
    const { url } = await t.serve(repeat);
    await assertAllFail(t, [[ogc(url, { apiKey: { env: "KEY", header: "X-Key" } }), /Retry-After: \$\{env:KEY\}/]]);
    const echo = await t.serve((request, response) => response.setHeader("etag", request.url).end('{"links": []}'));
    (await live(t, [plain(`${echo.url}/?t=opaque-value`)])).passes();
  },

  async "a certificate from an unknown authority or for another host fails, as does leaving TLS"(t) {
    const issue = authorityIn(t);
    const open = await t.serve(services());
    const right = await t.serve(services({ "/stac": redirect(`${open.url}/stac`) }), undefined, issue("IP:127.0.0.1"));
    const wrong = await t.serve(services(), undefined, issue("DNS:other.test"));
    await assertAllFail(t, [
      [ogc(right.url), /certificate/],
      [ogc(wrong.url, { caFile: "ca.pem" }), /certificate/],
      [stac(right.url, { caFile: "ca.pem" }), /from https to http/],
    ]);
    assert.deepEqual([right.requests.length, wrong.requests.length, open.connections], [1, 0, 0]);
  },

  async "bad statuses, loops, stalls and huge bodies fail, over HTTP and TLS"(t) {
    const status = (code, headers) => (_request, response) => response.writeHead(code, headers).end("{}");
    const endless = (_request, response) => {
      const more = () => response.write(Buffer.alloc(1 << 20, 32), (error) => error || more());
      more();
    };
    const cases = [
      ["/ogc", status(401), /landing page: .* HTTP 401/],
      ["/stac/search", status(429, { "retry-after": "30" }), /search: .* HTTP 429, Retry-After: 30/],
      [ITEMS, status(500), /items: .* HTTP 500/],
      ["/ogc", redirect("/ogc"), /more than 5 redirects/],
      ["/ogc", redirect("file:///etc/hostname"), /not an http or https URL/],
      ["/ogc", endless, /larger than the limit of 16 MB/],
      [
        "/ogc",
        (_request, response) => response.setHeader("content-encoding", "gzip").end(gzipSync(Buffer.alloc(20e6))),
        /larger than the limit/,
      ],
      ["/ogc", (_request, response) => response.write("{", () => response.destroy()), /closed|recv|read/i],
    ];
    const stalls = [
      ["/ogc", () => {}, /no whole answer within 300 ms/],
      ["/ogc", (_request, response) => response.write("{"), /no whole answer within 300 ms/],
    ];
    for (const tls of [undefined, authorityIn(t)("IP:127.0.0.1")]) {
      const more = tls && { caFile: "ca.pem" };
      const { targets } = await assertAllFail(t, [
        ...(await broken(t, cases, tls, more)),
        ...(await broken(t, stalls, tls, { ...more, timeoutMs: 300 })),
      ]);
      assert.deepEqual([targets[3].requests.length, targets[0].firstQuery], [6, { outcome: "failed" }]);
    }
    await assertAllFail(t, [[ogc(`http://127.0.0.1:${await t.freePort()}`), /connect/i]]);
  },

  async "a chunked body is read whole"(t) {
    const inPieces = async (_request, response) => {
      for (const piece of '\ufeff{"links": [], "ü": 1}') await new Promise((resolve) => response.write(piece, resolve));
      response.end();
    };
    const { url } = await t.serve(inPieces);
    (await live(t, [plain(url, { expect: { contains: "ü", json: { ü: "number" } } })])).passes();
  },

  async "each wrong shape fails, and so does stale data"(t) {
    const good = documents("");
    const collection = (features) => ({ type: "FeatureCollection", features });
    const { url } = await t.serve(services());
    await assertAllFail(t, [
      ...(await broken(t, [
        ["/ogc", (_request, response) => response.end("<html>"), /landing page: expected JSON/],
        ["/ogc", { links: 3 }, /rel=conformance/],
        ["/ogc/conformance", { conformsTo: [4] }, /the core class/],
        ["/ogc/collections", { collections: [] }, /a collection of features/],
        [ITEMS, feature, /a FeatureCollection/],
        [ITEMS, collection([]), /exactly one/],
        [ITEMS, collection([feature, feature]), /exactly one/],
        [ITEMS, collection([{ ...feature, geometry: 7 }]), /geometry and properties/],
        ["/stac", { ...good["/stac"], stac_version: 1 }, /stac_version/],
        ["/stac", { ...good["/stac"], conformsTo: [] }, /item-search/],
        ["/stac", { ...good["/stac"], links: good["/stac"].links.slice(1) }, /rel=search/],
        ["/stac/search", collection([feature]), /an Item with/],
      ])),
      [ogc(url, { collection: "seas" }), /the collection "seas"/],
      [stac(url, { collection: "seas" }), /an Item of that collection/],
      ...(await broken(
        t,
        [["/stac/search", collection([itemOf({ datetime: "2999-01-01T00:00:00Z" })]), /in the future/]],
        undefined,
        { maxAgeSeconds: 9 },
      )),
      [ogc(url, { maxAgeSeconds: 3600 }), /stale/],
      [
        plain((await t.serve((_request, response) => response.end('{"links":[]}'))).url, { maxAgeSeconds: 9 }),
        /does not say how old/,
      ],
      [plain(`${url}/ogc`, { expect: { contentType: "image/png" } }), /expected image\/png/],
      [plain(`${url}/ogc`, { expect: { contains: "Seas" } }), /expected "Seas"/],
      [plain(`${url}/ogc`, { expect: { json: { title: "number" } } }), /type number at "title"/],
    ]);
  },

  async "freshness is that of the newest data, not of the answer or of whatever comes first"(t) {
    const [old, recent] = ["2001-01-01T00:00:00Z", new Date(Date.now() - 60_000).toISOString()];
    const landing = documents("")["/stac"];
    const sorting = { ...landing, conformsTo: [...landing.conformsTo, `${landing.conformsTo[1]}#sort`] };
    const targetsOver = async (...times) => {
      const features = times.map((time) => itemOf({ datetime: time, "seen.at": time, updated: recent }));
      const changes = { "/stac/search": queryOver(features, "datetime"), [ITEMS]: queryOver(features, "seen.at") };
      const [usual, sorted] = [
        await t.serve(services(changes)),
        await t.serve(services({ ...changes, "/stac": sorting })),
      ];
      return [stac(sorted.url), stac(usual.url), ogc(usual.url, { timeProperty: "seen.at" })].map((target) => ({
        ...target,
        maxAgeSeconds: 3600,
      }));
    };
    const { targets } = (await live(t, await targetsOver(old, recent))).passes().evidence;
    assert.deepEqual(
      targets.map(({ sourceTimestamp, requests }) => [sourceTimestamp, requests.length]),
      [
        [recent, 2],
        [recent, 3],
        [recent, 5],
      ],
    );
    const stale = await targetsOver(old);
    t.write({ "summary.md": "" });
    const now = new Date().toUTCString();
    const undated = await t.serve(
      services({
        "/ogc/collections": { collections: [{ id: "lakes", links: [{ rel: "items", href: ITEMS }] }] },
        [ITEMS]: (_request, response) =>
          response.writeHead(200, { date: now, "last-modified": now }).end(JSON.stringify(documents("")[ITEMS])),
      }),
    );
    await assertAllFail(t, [
      [ogc(undated.url, { maxAgeSeconds: 3600 }), /does not say how old .* timeProperty/],
      ...stale.map((target) => [target, /stale/]),
      [{ ...stale[2], timeProperty: "wrong" }, /a time in the property "wrong"/],
    ]);
  },

  async "a bad targets file is refused, with the place and the cause"(t) {
    const url = "http://127.0.0.1:1";
    for (const [targets, pattern] of [
      [[], /\$\.targets: at least one/],
      [[ogc(url, { id: "a" }), ogc(url, { id: "a" })], /"a" is given twice/],
      [[ogc("ftp://x")], /targets\[0\]\.url: expected an http/],
      [[ogc("http://tiles.test", { apiKey: { env: "KEY", header: "K" } })], /only over https/],
      [[ogc(url, { apiKey: { env: "KEY" } })], /either "header" or "parameter"/],
      [[plain(`${url}/?api_key=s3cret`)], /url: this holds a credential/],
      [[ogc(url, { apiKey: { env: "s3cret", header: "K" } })], /not the key itself/],
      [[{ kind: "url", url, expect: { contains: "" } }], /needs contentType/],
      [[ogc(url, { caFile: "none.pem" })], /caFile: there is no file/],
    ])
      (await live(t, targets, { FRAMEGATE_LIVE_ENABLED: "" })).exits(2, /targets\.json/, pattern);
    (await live(t, [ogc(url, { apiKey: { env: "KEY", header: "K" } })], { KEY: "a\nb: c" })).exits(2, /line break/);
  },
};
