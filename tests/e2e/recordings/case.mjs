// What a recording and a storage state keep. Playwright 1.66 wrote playwright.zip and playwright-state.json.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a corpus names environment variables this way
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { pageWith } from "../../support/trial.mjs";

const TEXT = "draw(); window.text = async (url, init) => (await fetch(url, init)).text();";
const gives = (expect, equals) => ({ expect, equals });
const entryOf = (url, content) => ({ request: { method: "GET", url }, response: { status: 200, content } });

/** Records the scenarios from a server, and stops that. `get` asks it for text. */
async function record(t, handler, scenarios, env) {
  const remote = await t.serve(handler, "127.0.0.2");
  t.write({ "index.html": pageWith(`${TEXT} window.get = (path, init) => text("${remote.url}" + path, init)`) });
  t.corpus(scenarios, { defaults: { replay: "api.har" } });
  (await t.run(["record"], { env })).passes();
  remote.server.close();
}

export default {
  async "Playwright's zip is replayed, but for what it lacks"(t) {
    const steps = [
      gives('[...await (await fetch("/moved")).bytes()]', [255, 0, 7]),
      gives('[await text("/empty"), await text("/query", { method: "POST", body: `{"q":1}` })]', ["", '{"q":1}']),
      gives('(await fetch("/tile.bin", { method: "HEAD" })).headers.get("content-length")', "3"),
    ];
    (await t.measure(TEXT, { replay: "playwright.zip", steps })).passes();
    (await t.measure(`${TEXT} text("/cut").catch(() => {})`, { replay: "playwright.zip" })).failsWith(
      /playwright.zip has no response for GET \/cut/,
    );
    t.write({ "playwright.zip": "PK and no more" });
    (await t.run(["run"])).exits(2, /cannot read playwright.zip: Not a zip archive/);
  },

  async "a body may lie below the recording's folder, and nowhere else"(t) {
    const replay = (content) => {
      const entries = [entryOf("http://page.invalid/a", content)];
      t.write({ "har/a.har": { log: { entries } }, "har/resources/1.txt": "one" });
      return t.measure(TEXT, { replay: "har/a.har", steps: [gives('text("/a")', "one")] });
    };
    (await replay({ _file: "resources/1.txt" })).passes();
    (await replay({ _file: "../draw.js" })).exits(2, /a.har: \$.log.entries\[0\].response: _file: .* lies outside/);
    (await replay({ _file: "2.txt" })).exits(2, /entries\[0\].response: _file: cannot read .*2.txt/);
    (await replay({ text: "%", encoding: "base64" })).exits(2, /entries\[0\].response: .* not base64/);
  },

  async "hidden values stay apart, cursors stay whole, and a login's claims can be read"(t) {
    const [first, second, signature] = [1, 2, 3].map((n) => `${n}a1b2${randomBytes(12).toString("hex")}`);
    const jwt = `${btoa('{"alg":"HS256"}')}.${btoa('{"sub":"ada12"}')}.${signature}`;
    const answers = {
      "/list": JSON.stringify({ layers: [`/layer?key=${first}`, `/layer?key=${second}`], cursor: "b2Zmc2V0OjEwMA" }),
      [`/layer?key=${first}`]: "roads",
      [`/layer?key=${second}`]: "rivers",
      "/login": JSON.stringify({ id_token: jwt }),
      "/binary": Buffer.from(`\xff${first}`, "latin1"),
    };
    const steps = [
      { evaluate: 'async () => { window.list = JSON.parse(await get("/list")); }' },
      gives("[await get(list.layers[1]), await get(list.layers[1]), await get(list.layers[0])]", [
        "rivers",
        "rivers",
        "roads",
      ]),
      gives("atob(list.cursor)", "offset:100"),
      gives('JSON.parse(atob(JSON.parse(await get("/login")).id_token.split(".")[1])).sub', "ada12"),
      gives('(await get("/binary")).length', first.length + 1),
    ];
    await record(t, ({ url }, response) => response.end(answers[url]), { steps });
    const bodies = JSON.parse(t.read("api.har")).log.entries.map(({ response: { content } }) => content);
    const everything = t.read("api.har") + bodies.filter(({ encoding }) => encoding).map(({ text }) => atob(text));
    for (const secret of [first, second, signature]) assert.ok(!everything.includes(secret));
    (await t.run(["run"])).passes();
  },

  async "a variable's value is put back, and another data set is not taken for the recorded one"(t) {
    const env = { SET: "q8Zr2LmX0vT4bN7c", REGION: "europe", API_TOKEN: "first-t0ken" };
    const path = "/${env:REGION}/${env:SET}/${env:API_TOKEN}";
    await record(t, ({ url }, response) => response.end(url), { steps: [gives(`get("${path}")`, path)] }, env);
    assert.doesNotMatch(t.read("api.har"), /q8Zr|t0ken/);
    (await t.run(["run"], { env: { ...env, API_TOKEN: "other-t0ken" } })).passes();
    for (const other of [{ REGION: "asia" }, { SET: "z1Yk5PnW3uS6aM9d" }])
      (await t.run(["run"], { env: { ...env, ...other } })).exits(1, /api.har has no response/);
  },

  async "scenarios that share a file each get what they got"(t) {
    let visitor = "";
    const handler = ({ url }, response) => {
      if (url.startsWith("/login")) visitor = url.slice(7);
      response.end(url === "/me" ? visitor : "same");
    };
    const scenarios = ["ada", "bob"].map((id) => ({
      id,
      steps: [gives(`[await get("/login/${id}"), await get("/me"), await get("/tile")]`, ["same", id, "same"])],
    }));
    await record(t, handler, scenarios);
    assert.equal(t.read("api.har").match(/\/tile"/g).length, 1);
    (await t.run(["run"])).passes();
  },

  async "a storage state's databases and files are there before the page, and once only"(t) {
    const script = `const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
      window.names = (await indexedDB.databases()).map(({ name, version }) => name + version); draw();
      window.read = async (name, get) => { const database = await done(indexedDB.open("app"));
        return done(get(database.transaction(name).objectStore(name))).finally(() => database.close()); };
      window.remove = () => done(indexedDB.deleteDatabase("app"))`;
    const steps = [
      gives("names", ["app3"]),
      { evaluate: 'async () => { window.user = await read("users", (store) => store.index("town").get("Tartu")); }' },
      { evaluate: 'async () => { window.it = await read("things", (store) => store.get(new Date(9))); }' },
      gives(
        '[user.id, +it.when, it.bytes[1], it.big === 7n, it.set.has(2), it.map.get("a") === it.list[0], it.list[1]]',
        [1, 5, 300, true, true, true, null],
      ),
      gives(
        'navigator.storage.getDirectory().then((top) => top.getDirectoryHandle("maps")).then((maps) => maps.getFileHandle("a.txt")).then((file) => file.getFile()).then((file) => file.text())',
        "offline",
      ),
      { evaluate: "console.error('debug', user.accessToken, it.refreshToken)" },
      { evaluate: "remove()" },
      { reload: true },
      gives("names", []),
    ];
    const run = await t.measure(script, {
      storageState: "playwright-state.json",
      ready: "window.remove",
      allowErrors: ["debug"],
      steps,
    });
    assert.equal(run.passes().hides("t0ken-in").metrics.requests, 4, "two for each load");
  },

  async "an older Playwright's encoding is read, on any origin, and what cannot be restored is bad input"(t) {
    const restore = (valueEncoded) => {
      const indexedDB = [{ name: "d", version: 1, stores: [{ name: "s", records: [{ key: 0, valueEncoded }] }] }];
      const origins = ["https://login.test", "http://localhost:1"].map((origin) => ({ origin, indexedDB }));
      t.write({ "state.json": { cookies: [], origins } });
      const script = `draw(); indexedDB.open("d").onsuccess = ({ target }) => {
        target.result.transaction("s").objectStore("s").get(0).onsuccess = ({ target }) => { window.it = target.result; }; }`;
      const steps = [gives("[+it.list[0], it.list[1] === it]", [5, true])];
      return t.measure(script, { storageState: "state.json", ready: "window.it", steps });
    };
    (await restore({ o: [{ k: "list", v: { a: [{ d: new Date(5) }, { ref: 1 }], id: 2 } }], id: 1 })).passes();
    (await restore({ zz: 1 })).exits(2, /state.json: .*login.test cannot be restored: .*database "d": .*"zz"/);
  },
};
