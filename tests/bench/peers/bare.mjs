// The least that a DevTools client can do: no probe, no events, no checks. It shows the floor that the browser sets.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

function connect(child) {
  const waiting = [];
  let unfinished = "";
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unfinished + text).split("\0");
    unfinished = messages.pop();
    for (const message of messages.map((one) => JSON.parse(one))) waiting[message.id]?.(message);
  });
  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      const id = waiting.push(({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result))) - 1;
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

function pageOf(send) {
  const press = (type, x, y) => send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  const page = {
    on: () => page,
    goto: (url) => send("Page.navigate", { url }),
    evaluate: async (expression) =>
      (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value,
    screenshot: async (options) => (await send("Page.captureScreenshot", options)).data,
    mouse: {
      async click(x, y) {
        await send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y });
        await Promise.all([press("mousePressed", x, y), press("mouseReleased", x, y)]);
      },
    },
  };
  return page;
}

/** Gives as much of Playwright's interface as the benchmarks use. */
export function launchBare(path, flags, viewport) {
  const profile = mkdtempSync(join(tmpdir(), "fg-bare-"));
  const child = spawn(
    path,
    [...flags, "--remote-debugging-pipe", "--no-startup-window", `--user-data-dir=${profile}`],
    {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
      detached: true,
    },
  );
  const send = connect(child);
  return {
    async newContext() {
      const context = await send("Target.createBrowserContext");
      return {
        async newPage() {
          const target = await send("Target.createTarget", { url: "about:blank", ...context, ...viewport });
          const { sessionId } = await send("Target.attachToTarget", { ...target, flatten: true });
          return pageOf((method, params) => send(method, params, sessionId));
        },
        close: () => send("Target.disposeBrowserContext", context),
      };
    },
    async close() {
      process.kill(-child.pid, "SIGKILL");
      await once(child, "exit");
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
