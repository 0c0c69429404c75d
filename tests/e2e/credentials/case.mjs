// Getting past a login: cookies, headers, a storage state and set-up steps.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a corpus names environment variables this way
import assert from "node:assert/strict";
import { pageWith } from "../../support/trial.mjs";

export default {
  async "headers go to their origin only, from workers too, and not after a redirect"(t) {
    const other = await t.serve((_request, response) => response.end());
    const api = await t.serve(({ url }, response) =>
      response.writeHead(url === "/away" ? 302 : 200, { location: other.url }).end(),
    );
    const script = `draw(); for (const url of ["${api.url}/page", "${api.url}/away", "${other.url}"]) fetch(url); spawn('fetch("${api.url}/worker")')`;
    const headers = [{ origin: api.url, set: { "X-Tenant": "${env:TENANT}" } }];
    (await t.measure(script, { headers, exact: false }, { env: { TENANT: "north-quay" } }))
      .passes()
      .hides("north-quay");
    const tenants = ({ requests }) => requests.map((request) => request.headers["x-tenant"]);
    assert.deepEqual([tenants(api), tenants(other)], [Array(3).fill("north-quay"), Array(2).fill(undefined)]);
  },

  async "cookies and a storage state from a development server"(t) {
    const cookie = {
      name: "sid",
      value: "s3ss10n-v4lue",
      domain: "localhost",
      path: "/",
      expires: -1,
      httpOnly: false,
      secure: false,
      sameSite: "Lax",
    };
    const localStorage = [{ name: "user", value: '{"accessToken":"t0ken-in-st0rage"}' }];
    t.write({
      "state.json": {
        cookies: [{ ...cookie, partitionKey: "x" }],
        origins: [{ origin: "http://localhost:5173", localStorage, indexedDB: [] }],
      },
    });
    const steps = [
      {
        expect: "[document.cookie.split('; ').length, JSON.parse(localStorage.user).accessToken.length]",
        equals: [2, 16],
      },
    ];
    const script = "draw(); console.error('debug', document.cookie, JSON.parse(localStorage.user).accessToken)";
    const run = await t.measure(script, {
      storageState: "state.json",
      cookies: [{ name: "theme", value: "dark" }],
      allowErrors: ["debug"],
      steps,
    });
    run.passes().hides("s3ss10n-v4lue", "t0ken-in-st0rage");
    (await t.measure(script, { storageState: "absent.json" })).exits(2, /cannot read absent.json/);
  },

  async "set-up steps log in, and are neither timed nor counted"(t) {
    t.write({
      "login.html": pageWith(
        'draw(); onsubmit = () => { sessionStorage.user = document.querySelector("input").value; }',
        '<form action="welcome.html"><input type="password"></form><canvas></canvas>',
      ),
      "welcome.html": "<h1>Welcome</h1>",
    });
    const steps = [
      { type: "${env:PASSWORD}", into: "input" },
      { key: "Enter", until: { selector: "h1" } },
    ];
    const scenario = {
      setup: { page: "login.html", steps },
      steps: [{ expect: "sessionStorage.user.length", equals: 9 }],
    };
    const { metrics } = (await t.measure("draw()", scenario, { env: { PASSWORD: "tr0ub4dor" } }))
      .passes()
      .hides("tr0ub4dor");
    assert.deepEqual([metrics.drawCalls, metrics.requests, metrics.interactionLatencyMs], [1, 2, undefined]);
    assert.ok(metrics.transferBytes > t.read("draw.js").length, "the cache is cold again");

    const run = await t.measure("draw()", { setup: [{ expect: "false" }] });
    run.failsWith(/^set-up: step 1 \(expect\)/);
  },
};
